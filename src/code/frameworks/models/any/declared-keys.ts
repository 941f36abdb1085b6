import { Flag } from '../../../facts/declaration.ts';
import { defineModel, type Model } from '../../model.ts';
import { TEMPLATE, templatePathsOf, templateStemsOf } from '../../template-names.ts';

/** The tables, columns, settings and messages that a file declares, and the file itself if it is a template. */
export const declaredKeys: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['table', 'column', 'setting', 'message'],
      // One that only alters or translates another is reached where that other is missing.
      run: ({ entity }, out) => out.define(entity, entity.has(Flag.Forward) ? 0 : 1),
    },
    {
      on: 'declaration',
      kinds: ['file'],
      names: TEMPLATE,
      run({ path }, out) {
        out.template(templatePathsOf(path), { isDistinctive: true });
        out.template(templateStemsOf(path));
      },
    },
  ],
});
