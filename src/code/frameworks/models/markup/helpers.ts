import { Notation } from '../../../languages/templates/conventions.ts';
import { helperChannel } from '../../channels.ts';
import { defineModel, type Model } from '../../model.ts';
import { usesKey } from '../../rules.ts';

const TRANSLATING = /^(?:_{1,2}|t|tr|trn|trans|translate|trans_?choice|plural|i18n|msg|n?gettext|localize)$/i;

/** What a template calls: the program's own helpers, and those that look up a message or a setting. */
export const helpers: Model = defineModel({
  rules: [
    usesKey('message', [Notation.Message]),
    usesKey('message', TRANSLATING),
    usesKey('message', ['pgettext', 'npgettext'], 1),
    {
      // As a rule on calls, this would keep their texts from being joined to the keys that they equal.
      on: 'declaration',
      kinds: ['file', 'component', 'macro'],
      run(part, out) {
        for (const site of out.sitesOf(part)) {
          if (site.receiver.exists || !/^[\w$]/.test(site.name)) continue;
          out.at(site).send(helperChannel(site.name), undefined, { kind: 'references' });
        }
      },
    },
    {
      on: 'use',
      names: ['config', 'settings', 'env'],
      run(member, _object, out) {
        if (/^[A-Z][A-Z\d_]+$/.test(member)) out.setting(member);
      },
    },
  ],
});
