/** Restangular builds an address from a chain of calls: `Restangular.one('notes', id).all('tags').post(tag)`. */
import { defineModel, type Model } from '../../../model.ts';
import type { Term } from '../../../reading/term.ts';
import { combinations } from '../../../reading/texts.ts';
import { isNoBuiltinMethod } from '../../../rules.ts';

const VERBS = /^(?:getList|get|post|put|patch|remove|custom(?:GET|GETLIST|POST|PUT|PATCH|DELETE))$/;

const methodOf = (name: string): string => name.replaceAll(/^custom|list$/gi, '').replace('remove', 'delete');

/** The argument that names a further segment. An element's `post` takes one, and a collection's takes only the body. */
function tailOf(name: string, isElement: boolean, args: readonly Term[]): readonly Term[] {
  if (/^custom(?:POST|PUT|PATCH)$/.test(name)) return args.slice(1, 2);
  const takesOne = name.startsWith('custom') || (isElement ? name === 'post' || name === 'getList' : name === 'get');
  return takesOne ? args.slice(0, 1) : [];
}

export const restangular: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: VERBS,
      when: isNoBuiltinMethod,
      run({ name, receiver, args }, out) {
        if (!/^(?:one|all)$/.test(receiver.call?.name ?? '')) return;
        const steps = receiver.chain.toReversed();
        // AngularJS injects it as a callback's parameter, which has no name here.
        const isLoose = !/restangular$/i.test(steps[0]!.receiver.name);
        const parts = steps.filter((step) => step.name === 'one' || step.name === 'all').flatMap((step) => step.args);
        const tail = tailOf(name, receiver.call!.name === 'one', args);
        const url = combinations([[''], ...[...parts, ...tail].map(({ texts }) => texts)], '/');
        out.request({ method: methodOf(name), url, isLoose });
      },
    },
  ],
});
