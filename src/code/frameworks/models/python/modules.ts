/** What Python's frameworks name by a dotted path in a string. */
import { member, moduleAt } from '../../../facts/expr.ts';
import type { Term } from '../../reading/term.ts';

const DOTTED_PATH = /^[A-Za-z_]\w*(?:[.:]\w+)*$/;

/** What a value such as `'shop.urls'` or `'shop.jobs:charge'` names. Any other value stands for itself. */
export function imported(term: Term): Term {
  const text = term.exact;
  if (text === undefined || !DOTTED_PATH.test(text)) return term;
  const [top, ...rest] = text.split(/[.:]/);
  return term.part(rest.reduce((object, name) => member(object, name), moduleAt(top!)));
}
