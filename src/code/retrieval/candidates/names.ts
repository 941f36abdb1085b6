/** Candidates by what the question names: definitions, files, frames, uses and spellings. */
import { partsOfWord } from '../../../base/terms.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { isTest } from '../dependents.ts';
import { mostOf } from '../features/totals.ts';
import type { Reading } from '../question/understand.ts';
import { findSpellings } from './occurrences.ts';
import type { Pool } from './pool.ts';
import { lastNameOf } from './spellings.ts';

/** A name with more definitions, uses or occurrences than this points at none of them. */
const MAX_DEFINITIONS = 8;
const MAX_USES = 16;
const MAX_SPELLINGS = 40;
const MAX_NAMES = 16;
const MAX_FOLLOWED_NAMES = 4;
const MAX_CHUNKS_READ = 60;
const MAX_FRAMES = 12;
/** A name that a report has only in its body. */
const IN_BODY = 0.5;

function addDefinition(pool: Pool, symbol: CodeSymbol, strength: number): void {
  pool.mark(symbol.file, symbol.line, 'named', strength);
  pool.addSymbol(symbol, symbol.kind === 'class' ? 5 : 3);
}

function addUses(pool: Pool, symbol: CodeSymbol, strength: number): void {
  const { graph } = pool;
  if (graph.hops(symbol.id, 'in').length > 20 * MAX_USES) return;
  const uses = graph
    .edgesTo(symbol)
    .filter(({ kind, from }) => kind !== 'contains' && kind !== 'imports' && !isTest(from));
  if (uses.length > MAX_USES) return;
  for (const { from, line } of uses) pool.mark(from.file, line, 'usesNamed', strength / Math.sqrt(uses.length));
}

function strengthOf({ question }: Reading, name: string): number {
  return question.title.toLowerCase().includes(name.toLowerCase()) ? 1 : IN_BODY;
}

function telling({ mentions }: Reading): CodeSymbol[][] {
  return mentions.definitions.filter(({ length }) => length <= MAX_DEFINITIONS);
}

export function addNames(pool: Pool, reading: Reading): void {
  const { graph, question, mentions } = reading;
  telling(reading)
    .slice(0, MAX_NAMES)
    .forEach((symbols, i) => {
      const strength = strengthOf(reading, symbols[0]!.name) / Math.sqrt(symbols.length);
      for (const symbol of symbols) {
        addDefinition(pool, symbol, strength);
        if (i < MAX_FOLLOWED_NAMES && symbols.length <= 2) addUses(pool, symbol, strength);
      }
    });
  mentions.places.slice(0, MAX_FRAMES).forEach(({ file, line }, i) => {
    if (!pool.admits(file)) return;
    if (line !== undefined && line <= file.lines) pool.mark(file.path, line, 'frame', 1 / Math.sqrt(i + 1));
    for (const { position } of pool.words.bestWithin(line === undefined ? 5 : 2, file)) pool.add(file, position);
  });
  const keys = question.keys.map((key) => (/^[a-z\d.:-]+$/.test(key) ? key : lastNameOf(key)));
  for (const key of [...new Set(keys)].filter((name) => partsOfWord(name).length > 1).slice(0, MAX_FOLLOWED_NAMES)) {
    const found = findSpellings(graph, key, question, MAX_CHUNKS_READ).filter(
      ({ file }) => file.role !== 'test' && file.role !== 'docs',
    );
    if (found.length > MAX_SPELLINGS) continue;
    for (const { file, line } of found)
      pool.mark(file.path, line, 'spellsName', strengthOf(reading, key) / found.length ** 0.25);
  }
}

/** Marks the passages that lie in what is named, whichever source found them. */
export function markInsideNamed(pool: Pool, reading: Reading): void {
  const strengths = new Map<number, number>();
  for (const symbols of telling(reading)) {
    for (const { id, name, startLine, endLine } of symbols) {
      // Naming a large class says little about any one part of it.
      const size = Math.max(1, (endLine - startLine) / 60);
      strengths.set(id, strengthOf(reading, name) / Math.sqrt(symbols.length * size));
    }
  }
  const files = new Set(reading.mentions.places.map(({ file }) => file));
  for (const { symbols, marks, file } of pool.passages) {
    marks.insideNamed = mostOf(symbols, ({ id }) => strengths.get(id) ?? 0);
    marks.inNamedFile = files.has(file) ? 1 / Math.sqrt(files.size) : 0;
  }
}
