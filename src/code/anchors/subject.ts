import { uniqueBy } from '../../base/collections.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { targetsOf } from './about.ts';
import type { Target } from './target.ts';

/** In backquotes, or written as no word is, and no product's name such as MySQL. */
const CODE_NAME =
  /`([^`\s]{2,200}?)(?:\([^`]*\))?`|(?<![\w`./-])((?:[a-z][a-z\d]*[A-Z]|[A-Za-z][A-Za-z\d]*_[A-Za-z])\w*(?:\.\w+)*)(?![\w`/-])/g;

/** The one symbol that a text names or, if it names none, the one file. */
export function subjectOf(graph: CodeGraph, text: string): Target | undefined {
  const names = [...text.matchAll(CODE_NAME)].map(([whole, quoted, bare]) => ({
    name: (quoted ?? bare)!,
    isCall: whole.includes('('),
  }));
  // A plain word such as `main` or `test` is more often a branch or a command.
  const telling = names.filter(({ name, isCall }) => isCall || !/^[a-z]+$/.test(name));
  const named = telling.flatMap(({ name }) =>
    targetsOf(graph, name).filter(({ symbol = '' }) => name.includes(symbol)),
  );
  const symbols = named.filter(({ symbol, kind }) => symbol !== undefined && kind !== 'setting' && kind !== 'message');
  const [only, another] = uniqueBy(
    symbols.length > 0 ? symbols : named.filter(({ kind }) => kind === 'file'),
    ({ key }) => key,
  );
  return another ? undefined : only;
}
