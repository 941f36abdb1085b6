/** The calls of the standard libraries that are another way to write a text, a list or a map. */
import type { Expr } from '../../facts/expr.ts';
import { keyedByLiterals, listed, written } from '../../facts/forms.ts';
import { byPosition, filled } from '../frame/texts.ts';
import { isText } from '../frame/typed-forms.ts';

const PRINTF = /%(?:(\d+)\$)?[-#+0,(]*\d*(?:\.\d+)?[a-mo-zA-Z]/g;
const NUMBERED = /\{(\d+)(?:,[^{}]*)?\}/g;
const LIST = /^(?:(?:List|Set|Stream)\.of|Arrays\.asList|Collections\.singleton(?:List)?|(?:list|array|set)Of)$/;
const TRIMMING = /^(?:trimIndent|trimMargin|stripIndent|trim|strip)$/;

const sidesOf = (pair: Expr): readonly Expr[] => pair.operands;
const inPairs = (args: readonly Expr[]): Expr[][] => args.flatMap((_, i) => (i % 2 ? [] : [args.slice(i, i + 2)]));

function formatted(site: Expr, [format, ...values]: readonly Expr[], placeholder = PRINTF, first = 1): Expr {
  return filled(site, format, placeholder, byPosition(values, first)) ?? site;
}

/** The call, with the form of what it makes. */
export function withLibraryForm(site: Expr): Expr {
  const [target, ...args] = site.operands;
  const callee = target!.op === 'specialised' ? target!.operands[0]! : target!;
  // Inside a lambda, Kotlin wraps a bare name.
  const { text: method, op } = callee.op === 'special' ? (callee.operands[0] ?? callee) : callee;
  const receiver = op === 'member' ? callee.operands[0] : undefined;
  if (receiver && isText(receiver)) {
    if (TRIMMING.test(method)) return written(site, receiver);
    return method === 'format' || method === 'formatted' ? formatted(site, [receiver, ...args]) : site;
  }
  const owner = receiver?.op === 'special' ? receiver.operands[0] : receiver;
  const path = receiver ? `${owner?.text ?? ''}.${method}` : method;
  if (path === 'String.format') return formatted(site, args);
  if (path === 'MessageFormat.format') return formatted(site, args, NUMBERED, 0);
  if (path === 'mapOf') return keyedByLiterals(site, args.map(sidesOf));
  if (path === 'Map.of') return keyedByLiterals(site, inPairs(args));
  return LIST.test(path) ? listed(site, args) : site;
}
