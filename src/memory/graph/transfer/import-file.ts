import { warn } from '../../../base/checkpoint.ts';
import { invalidArgument } from '../../../base/errors.ts';
import { readText } from '../../../base/read-text.ts';
import { excerpt } from '../../../cypher/errors.ts';
import type { GraphStore } from '../graph-store.ts';
import { applyDelta, at, reportOf, type IngestReport } from '../ingest.ts';
import { addExported } from './add-exported.ts';
import { exportedGraphOf } from './exported-graph.ts';
import { FileIngest } from './file-ingest.ts';
import { prefixIds, type Prefixes } from './id-prefixes.ts';
import type { FileItems, ReadOptions } from './items.ts';
import { readCsv } from './read-csv.ts';
import { readJson } from './read-json.ts';
import { settleRepeatedIds } from './repeated-ids.ts';

const KEYS_NAMED = 5;

function warnOfGuess(text: string): void {
  const sample = excerpt(/[\p{L} ]{0,20}\P{ASCII}[\p{L} ]{0,20}/u.exec(text)?.[0].trim() ?? '');
  warn(
    `The file is not UTF-8, so its encoding was guessed. If ${sample} is wrong, save it as UTF-8 and import it again.`,
  );
}

/** What is copied from a chat keeps its Markdown fence. The first line stays, blank, so that the others keep their numbers. */
function withoutFence(text: string): string {
  const [opening] = /^```\w*(?=\n)/.exec(text) ?? [];
  return opening && text.trimEnd().endsWith('\n```') ? text.trimEnd().slice(opening.length, -3) : text;
}

export function readItems(file: string, options: ReadOptions): FileItems {
  let isGuessed = false;
  const text = withoutFence(readText(file, () => (isGuessed = true)).replace(/\r+\n|\r/g, '\n'));
  if (text.startsWith('SQLite format 3'))
    throw invalidArgument(`${file} is a database. Bring a backup back with "restore".`);
  if (text.startsWith('PK\u0003\u0004'))
    throw invalidArgument(`${file} is a workbook or an archive. Save its table as CSV.`);
  const isJson = /^\s*[{[]/.test(text) || /\.(?:jsonl?|ndjson)$/i.test(file);
  const items = (isJson ? readJson : readCsv)(text, options);
  if (isGuessed) warnOfGuess(text);
  if (Object.values(items).every((list) => list.length === 0)) warn(`${file} holds no nodes or edges.`);
  return items;
}

/** The file is read and checked before the write lock is taken. */
export function importFile(store: GraphStore, file: string, options: ReadOptions, prefixes: Prefixes): IngestReport {
  const items = readItems(file, options);
  prefixIds(items, prefixes);
  settleRepeatedIds(items);
  const exported = exportedGraphOf(items);
  const written = store.write((draft) => {
    const ingest = new FileIngest(draft);
    addExported(ingest, exported);
    // Edges wait for all the nodes, so the order of the lines doesn't matter.
    for (const { place, item } of items.nodes) at(place, () => ingest.addNode(item));
    for (const { place, item } of items.deltas) at(place, () => applyDelta(ingest, item));
    for (const { place, item } of items.edges) at(place, () => ingest.addEdge(item));
    return ingest;
  });
  const dropped = [...written.result.droppedKeys].filter((key) => !key.startsWith('_')).slice(0, KEYS_NAMED);
  if (dropped.length > 0) {
    const lost = `Known nodes were replaced, and lost properties that the file lacks: ${dropped.map(excerpt).join(', ')}`;
    warn(`${lost}. "--at ${written.commit.seq - 1}" still reads them.`);
  }
  return reportOf(written.result.counts, written);
}
