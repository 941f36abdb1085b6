import { isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode } from 'yaml';
import { lineFinder } from '../frame/line-finder.ts';
import { type Entry, makeEntry, MAX_DEPTH } from './entry.ts';

/** Many files are templates of YAML, in which a statement has a line to itself. */
const TEMPLATE_LINE = /^[ \t]*(?:<%[^=].*%>|\{%.*%\}|\{\{-? *(?:if|else|end|range|with)\b.*\}\})[ \t]*$/gm;

/** YAML that was copied from a page may still have its Markdown fence. */
const FENCE = /^```\w*[ \t]*$/gm;

/** YAML forbids these, and would put the keys around them under other names. */
const STRAY_SPACE = /^\t+|(?<=:)\u00a0/gm;

const blank = (text: string): string => ' '.repeat(text.length);

export function readYaml(source: string): Entry[] {
  const text = source.replace(TEMPLATE_LINE, blank).replace(FENCE, blank).replace(STRAY_SPACE, blank);
  const lineAt = lineFinder(text);

  const entryOf = (key: string, start: number, node: ParsedNode | null, depth: number): Entry => {
    const children = childrenOf(node, depth + 1);
    let end = node?.range[1] ?? start;
    while (end > start && /\s/.test(text[end - 1]!)) end--;
    const value = isScalar(node) ? String(node.value) : undefined;
    return makeEntry(key, lineAt(start), children.at(-1)?.endLine ?? lineAt(end - 1), value, children);
  };
  const childrenOf = (node: ParsedNode | null, depth: number): Entry[] => {
    if (depth > MAX_DEPTH) return [];
    if (isSeq(node)) return node.items.flatMap((item) => (item.range ? entryOf('', item.range[0], item, depth) : []));
    if (!isMap(node)) return [];
    return node.items.flatMap(({ key, value }) => {
      const name = isScalar(key) ? key.source : '';
      return name === '' || name === '<<' ? [] : entryOf(name, key.range[0], value, depth);
    });
  };
  // The failsafe schema keeps every scalar as it is written. Checking keys for uniqueness takes quadratic time.
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  return documents.flatMap(({ contents }) => childrenOf(contents, 0));
}
