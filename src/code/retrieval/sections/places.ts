import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { outlineLines } from '../pack/excerpts.ts';
import { noteDependents } from '../pack/footer.ts';
import type { NamedPlace } from '../question/mentions.ts';
import { packStops, packSurroundings, type Stop } from '../pack/symbols.ts';
import { lineRange } from '../pack/selection.ts';

/** Room for saying where a cut range goes on. */
const NOTICE_ROOM = 60;
/** How many lines are shown on each side of a line that lies in no symbol. */
const BARE_RADIUS = 8;
/** Of a stack trace, the frames that raised last. */
const MAX_SURROUNDED = 3;

function packRange(
  builder: AnswerBuilder,
  { path, lines }: NamedPlace['file'],
  first: number,
  last: number,
  limit: number,
): void {
  if (first > lines) {
    builder.note('notices', `${path} has ${lines} lines.`);
    return;
  }
  const numbers = lineRange(Math.max(1, first), Math.min(last, lines));
  if (builder.selection.add(path, numbers, limit)) return;
  const shown = builder.selection.addStart(path, numbers, limit - NOTICE_ROOM - path.length);
  builder.note('notices', `Left out: ${path}:${numbers[shown]}-${numbers.at(-1)}`);
}

/** A file that is too long is shown by its outline. */
function packFile(builder: AnswerBuilder, file: NamedPlace['file'], limit: number): void {
  const { graph, selection } = builder;
  if (file.bytes < limit && selection.add(file.path, lineRange(1, file.lines), limit)) return;
  const symbols = graph.symbolsIn(file.path);
  const top = symbols.find(({ kind }) => kind === 'file');
  if (!top || symbols.length === 1) return packRange(builder, file, 1, file.lines, limit);
  const floor = selection.room - limit;
  builder.note('notices', `${file.path} has ${file.lines} lines; this is its outline.`);
  selection.addStart(file.path, outlineLines(graph, top), selection.room - floor);
  for (const type of symbols.filter(({ kind }) => kind === 'class' || kind === 'interface' || kind === 'namespace')) {
    selection.addStart(file.path, outlineLines(graph, type), selection.room - floor);
  }
}

/** Files, ranges of lines, and single lines such as a stack trace's frames, within `limit` characters. */
export function showPlaces(builder: AnswerBuilder, places: readonly NamedPlace[], limit: number): void {
  const { graph, selection } = builder;
  const floor = selection.room - limit;
  const stops: Stop[] = [];
  places.forEach(({ file, line, endLine }, i) => {
    const share = Math.floor((selection.room - floor) / (places.length - i));
    const symbol = line && line <= file.lines && endLine === undefined ? graph.symbolAt(file.path, line) : undefined;
    if (line === undefined) packFile(builder, file, share);
    else if (symbol) stops.push({ symbol, line });
    else if (endLine !== undefined) packRange(builder, file, Math.min(line, endLine), Math.max(line, endLine), share);
    else packRange(builder, file, line > file.lines ? line : line - BARE_RADIUS, line + BARE_RADIUS, share);
  });
  packStops(builder, stops, selection.room - floor);
  for (const stop of stops.slice(0, MAX_SURROUNDED)) packSurroundings(builder, stop, selection.room - floor);
  const [only, another] = stops;
  if (only && !another && only.symbol.kind !== 'file') noteDependents(builder, only.symbol, 6, builder.share(0.08));
}
