import type { LanguageSample } from '../../../../test/support/language-sample.ts';
import { OUTLINE_SAMPLES } from '../../../../test/support/outline-samples.ts';

/** The samples of all the outline languages, each in a folder of its own. */
export const sample: LanguageSample = {
  language: 'outline',
  files: Object.fromEntries(
    OUTLINE_SAMPLES.flatMap(({ language, files }) =>
      Object.entries(files).map(([path, text]) => [`${language}/${path}`, text]),
    ),
  ),
  calls: [['lua/lua/shop/cart.lua#M.total', 'lua/lua/shop/money.lua#M.sum']],
  notCalls: [['lua/lua/shop/cart.lua#M.total', 'lua/lua/shop/money.lua#round']],
  reaches: [],
};
