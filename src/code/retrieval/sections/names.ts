import { uniqueBy } from '../../../base/collections.ts';
import { type CodeSymbol, FLOW_KINDS } from '../../store/graph-types.ts';
import { groupPlaces } from '../../lookup/places.ts';
import type { Reading } from '../question/understand.ts';
import { isKey } from './keys.ts';
import { showPath } from './path.ts';
import { showPlaces } from './places.ts';
import type { AnsweredShare } from './section.ts';
import { spotOf } from '../answer.ts';
import { isTest } from '../dependents.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { wholeSymbol } from '../pack/excerpts.ts';
import { noteDependents, noteUnshown, usesOf } from '../pack/footer.ts';
import { isCallable, packCallSites, packSymbol } from '../pack/symbols.ts';
import { pathBetween } from '../connect/trace-flow.ts';

const MAX_SHOWN_DEFINITIONS = 12;
const MAX_CALL_SITES = 5;
const MAX_WRAPPER_LINES = 12;
const FOOTER_CHARACTERS = 400;
const MAX_JOINED_NAMES = 4;
/** A longer path between two names of a list is a coincidence. */
const MAX_JOINING_HOPS = 4;

/** Shares `limit` among symbols. What a small one doesn't need goes to the larger ones. */
export function packDefinitions(builder: AnswerBuilder, symbols: readonly CodeSymbol[], limit: number): void {
  const { selection } = builder;
  const floor = selection.room - limit;
  for (const { file, line } of symbols) selection.add(file, [line], selection.room - floor);
  const bySize = symbols.toSorted((a, b) => a.endLine - a.startLine - (b.endLine - b.startLine));
  bySize.forEach((symbol, i) =>
    packSymbol(builder, symbol, Math.floor((selection.room - floor) / (bySize.length - i))),
  );
}

/** Shows the callees that are short. A function that only hands its work on is explained by the long ones too. */
function packCallees(builder: AnswerBuilder, caller: CodeSymbol, callees: readonly CodeSymbol[]): void {
  const { graph, selection } = builder;
  const within = (share: number): number => Math.min(builder.share(share), selection.room - FOOTER_CHARACTERS);
  const wanted = callees.filter((callee) => isCallable(callee) && (!isTest(callee) || isTest(caller)));
  const long = wanted.filter((callee) => !selection.add(callee.file, wholeSymbol(graph, callee), within(0.2)));
  if (caller.endLine - caller.startLine >= MAX_WRAPPER_LINES) return;
  for (const callee of long) if (within(0.5) > 0) packSymbol(builder, callee, within(0.5));
}

/** A question that is only names: their definitions, then their callers and callees. */
function showDefinitions(
  builder: AnswerBuilder,
  definitions: readonly (readonly CodeSymbol[])[],
  showsCallees: boolean,
): void {
  const { graph, selection } = builder;
  const perName = Math.ceil(MAX_SHOWN_DEFINITIONS / definitions.length);
  const shown = uniqueBy(
    definitions.flatMap((symbols) => symbols.slice(0, perName)),
    ({ id }) => id,
  );
  const paths = definitions
    .slice(1, MAX_JOINED_NAMES)
    .map((symbols, i) => pathBetween(graph, definitions[i]!, symbols));
  packDefinitions(builder, shown, Math.min(selection.room, builder.share(0.8)));
  for (const path of paths) if (path.length > 0 && path.length <= MAX_JOINING_HOPS) showPath(builder, path);

  const subjects = definitions.slice(0, 3).flatMap((symbols) =>
    groupPlaces(symbols)
      .slice(0, definitions.length > 1 ? 1 : 2)
      .map(([symbol]) => symbol),
  );
  for (const symbol of subjects) noteDependents(builder, symbol, 6, Math.max(builder.share(0.04), selection.room / 3));
  for (const symbol of subjects.filter(isCallable)) {
    const callees = graph.edgesFrom(symbol, FLOW_KINDS).map(({ to }) => to);
    if (showsCallees) packCallees(builder, symbol, callees);
    noteUnshown(builder, `${spotOf(symbol).name} calls`, callees, 8);
  }
  noteUnshown(builder, 'Also defined', definitions.flat(), 8);
  for (const symbol of subjects) {
    packCallSites(
      builder,
      uniqueBy(usesOf(graph, symbol), ({ from }) => from.id).slice(0, Math.ceil(MAX_CALL_SITES / subjects.length)),
    );
  }
}

/** A query that is only names and places. */
export function namesSection(builder: AnswerBuilder, { question, mentions }: Reading): AnsweredShare {
  const { places, definitions, isComplete } = mentions;
  const isImpactShown = question.asksUses && definitions.length > 0;
  if (!isComplete || question.ends || isImpactShown) return 'nothing';
  const shown = places.filter(
    (place) => place.line !== undefined || !definitions.flat().some(({ file }) => file === place.file.path),
  );
  showPlaces(builder, shown, definitions.length > 0 ? builder.share(0.5) : builder.selection.room);
  if (definitions.length > 0) showDefinitions(builder, definitions, question.cues.asksHow);
  // A key's definitions and readers are not all of its places.
  return definitions.length > 0 && definitions.flat().every(isKey) ? 'most' : 'all';
}
