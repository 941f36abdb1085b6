/** The calls of the standard libraries that are another way to write a text, a list or a map. */
import type { Expr } from '../../facts/expr.ts';
import { keyed, listed, written } from '../../facts/forms.ts';
import { formatted, isText } from '../frame/typed-forms.ts';

const PRINTF = /%(?:(\d+)\$)?[-#+0,(]*\d*(?:\.\d+)?[a-mo-zA-Z]/g;
const NUMBERED = /\{(\d+)(?:,[^{}]*)?\}/g;
const LIST = /^(?:(?:List|Set|Stream)\.of|Arrays\.asList|Collections\.singleton(?:List)?|(?:list|array|set)Of)$/;
const TRIMMING = /^(?:trimIndent|trimMargin|stripIndent|trim|strip)$/;

function entriesOf(pairs: readonly (readonly Expr[])[]): [string, Expr][] {
  return pairs.flatMap(([key, value]): [string, Expr][] =>
    key?.form?.op === 'literal' && value ? [[key.form.text, value]] : [],
  );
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
    return method === 'format' || method === 'formatted' ? formatted(site, [receiver, ...args], PRINTF, 1) : site;
  }
  const owner = receiver?.op === 'special' ? receiver.operands[0] : receiver;
  const path = receiver ? `${owner?.text ?? ''}.${method}` : method;
  if (path === 'String.format') return formatted(site, args, PRINTF, 1);
  if (path === 'MessageFormat.format') return formatted(site, args, NUMBERED, 0);
  if (path === 'mapOf') return keyed(site, entriesOf(args.map(({ operands }) => operands)));
  if (path === 'Map.of') return keyed(site, entriesOf(args.flatMap((key, i) => (i % 2 ? [] : [[key, args[i + 1]!]]))));
  return LIST.test(path) ? listed(site, args) : site;
}
