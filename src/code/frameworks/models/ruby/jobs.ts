/** Active Job, Sidekiq, Resque, Action Mailer and Action Cable. */
import { Flag } from '../../../facts/declaration.ts';
import { symbols, type Value } from '../../../linker/value.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import { classIn, classNamedBy, instanceMethod, valuesOf } from './classes.ts';

const JOB_BASES = ['ActiveJob::Base', 'ApplicationJob', 'Sidekiq::Job', 'Sidekiq::Worker'];
const MAILER_BASES = ['ActionMailer::Base', 'ApplicationMailer', 'Devise::Mailer'];
/** Classes all of whose own methods a library calls by name. */
const CALLED_BY_NAME = [
  'ActionCable::Channel::Base',
  'ActionCable::Connection::Base',
  'ActionMailer::Preview',
  'ActiveModel::Validator',
  'ActiveModel::EachValidator',
  'ActionMailbox::Base',
];

/** `Job.set(wait: 1).perform_later` is still that job's. */
function jobOf({ receiver }: Call): Definition | undefined {
  const options = receiver.ownCall;
  return options?.name === 'set' ? jobOf(options) : classNamedBy(receiver);
}

function mailerIn(value: Value, place: Place): Definition | undefined {
  const type = classIn(value, place);
  return type?.asType.isA(MAILER_BASES) ? type : undefined;
}

const ownMethodsOf = ({ members }: Definition): Definition[] =>
  members.filter(({ entity }) => entity.isFunction && !entity.has(Flag.Static));

export const jobs: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: /^perform_(?:later|now|async|in|at|bulk|inline|sync)$/,
      run: (site, out) => out.dispatch(instanceMethod(jobOf(site), 'perform'), 'job'),
    },
    {
      on: 'call',
      names: ['enqueue', 'enqueue_in', 'enqueue_at', 'push', 'push_bulk'],
      run(site, out) {
        if (!/^(?:Resque|Sidekiq\.Client|Delayed\.Job)$/.test(site.receiver.origin)) return;
        const named = [site.option('class'), ...site.args].map((argument) => classNamedBy(argument) ?? argument.type);
        out.dispatch(
          named.map((job) => job?.member('perform')),
          'job',
        );
      },
    },
    { on: 'subtype', names: JOB_BASES, run: (job, _, out) => out.entry(instanceMethod(job, 'perform')) },
    { on: 'subtype', names: CALLED_BY_NAME, run: (type, _, out) => out.entry([type, ownMethodsOf(type)]) },
    {
      // A mailer's class answers to the names of its instances' methods.
      on: 'member',
      run({ instance, place }, name) {
        const method = instanceMethod(mailerIn(instance, place), name);
        return method && symbols([method.entity]);
      },
    },
    {
      on: 'value',
      names: ['with'],
      run: ({ receiver, place }) => valuesOf(receiver).find((value) => mailerIn(value, place)),
    },
  ],
});
