import { defineModel, type Model } from '../../model.ts';
import { combinations } from '../../reading/texts.ts';

/** `[base, "/api"].concat()` */
export const joinedTexts: Model = defineModel({
  rules: [
    {
      on: 'text',
      names: ['concat', 'join'],
      run({ receiver: { items }, args: [separator] }) {
        if (items.length < 2 || (separator && separator.exact === undefined)) return undefined;
        return combinations(
          items.map(({ texts }) => texts),
          separator?.exact,
        );
      },
    },
  ],
});
