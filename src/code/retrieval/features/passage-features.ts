/** What a passage is, and what it has of the question. */
import { nameOf } from '../../files/paths.ts';
import { isProgram } from '../../languages/registry.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { Hop } from '../../store/edge-table.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { FIRST_ROUTE_SLOT, SLOTS_PER_FILE } from '../../store/schema.ts';
import { ChunkKind } from '../../store/term-counts.ts';
import { countBits } from '../candidates/concepts.ts';
import { MARKS, type Passage } from '../candidates/passage.ts';
import type { Pool } from '../candidates/pool.ts';
import { arcKindOf } from '../connect/arcs.ts';
import { isTest } from '../dependents.ts';
import { isCallable } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';
import { type Table, tableOf } from '../scorer/forest.ts';
import { promiseOf, termsOfPath } from '../scorer/lexicon.ts';
import type { Scorer } from '../scorer/scorer.ts';
import type { LineMatch } from './line-matcher.ts';
import { assignedIn, LINE_SHAPES, type LineShape, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import { constantFeatures, type QuestionFeatures } from './question-features.ts';
import { most } from './totals.ts';

const STYLE = /\.(?:css|scss|sass|less|svg)$/;
export const TEMPLATE = /\.(?:html?|erb|twig|cshtml|hbs|ejs|njk|haml|slim|tmpl|gohtml|blade\.php)$/;
export const FRONT_END = /\.(?:[jt]sx|vue|svelte|razor)$|(?:^|\/)(?:frontend|client|ui|components|static|assets|js)\//i;
const MIGRATION = /migrat|\/seed|changelog|fixtures?\//i;
const SHAPES = [
  'isCondition',
  'isMarkup',
  'isImport',
  'isAssignment',
  'isThrow',
  'changesData',
  'sendsAway',
  'readsSetting',
  'hasNumber',
  'givesNumber',
] as const;

const COUNTERS = Object.fromEntries(
  SHAPES.map((shape) => [shape, new RegExp(LINE_SHAPES[shape], `${LINE_SHAPES[shape].flags}gm`)]),
) as Record<LineShape, RegExp>;

/** What a file is known by: its name, or its folder's if it is only that folder's index. */
function titleOf(path: string): string {
  return nameOf(path.replace(/\/(?:index|mod|__init__|route|page)\.\w+$|\.\w+$/, ''));
}

/** A passage with what several features need. */
interface Examined extends Passage {
  text: string;
  named: CodeSymbol | undefined;
  declared: CodeSymbol[];
  inCode: LineMatch[];
  hops: Hop[];
  nameMask: number;
  outerMask: number;
  uses: Popularity;
}

interface Popularity {
  count: number;
  isRouted: number;
}

function popularityOf(graph: CodeGraph, symbol: CodeSymbol | undefined): Popularity {
  const sql = `SELECT count(*) AS count, total(source % ${SLOTS_PER_FILE} >= ${FIRST_ROUTE_SLOT}) > 0 AS isRouted FROM edges WHERE target = ?`;
  const found = symbol && graph.database.get<Popularity>(sql, symbol.id);
  return found ?? { count: 0, isRouted: 0 };
}

function examine({ graph, matcher }: Pool, passage: Passage): Examined {
  const { owner, symbols, lines, matches, startLine, endLine } = passage;
  const named = owner && owner.kind !== 'file' ? owner : undefined;
  const declared = symbols.filter(({ kind, line }) => kind !== 'file' && line >= startLine && line <= endLine);
  const inCode = matches.filter((_, i) => !isCommentLine(lines[i]!));
  const hops = [...new Set([...(owner ? [owner] : []), ...declared])]
    .flatMap(({ id }) => graph.hops(id, 'out'))
    .filter(({ line }) => line === 0 || (line >= startLine && line <= endLine));
  const nameMask = named ? matcher.match(named.name).mask : 0;
  const outerMask = named ? matcher.match(named.qualifiedName).mask : 0;
  const text = lines.filter(({ length }) => length < MAX_SHAPED_CHARACTERS).join('\n');
  return { ...passage, text, named, declared, inCode, hops, nameMask, outerMask, uses: popularityOf(graph, named) };
}

export function markFeatures(passages: readonly Passage[]): Table {
  return tableOf(passages, Object.fromEntries(MARKS.map((mark) => [mark, ({ marks }: Passage) => marks[mark] ?? 0])));
}

export function passageFeatures(
  pool: Pool,
  passages: readonly Passage[],
  question: Question,
  ofQuestion: QuestionFeatures,
  { pathWords }: Scorer,
): Table {
  const { matcher } = pool;
  const share = (mask: number): number => matcher.concepts.share(mask);
  const [fromMask, toMask] = (question.ends ?? []).map(({ terms }) =>
    matcher.concepts.maskOf(terms.map(({ text }) => text)),
  );
  const titleMask = matcher.concepts.maskOf(
    question.terms.filter(({ isInTitle }) => isInTitle).map(({ text }) => text),
  );
  const absentMask = matcher.concepts.maskOf(pool.words.tally.absent.map(({ text }) => text));
  const part = (mask: number, whole = 0): number => (whole === 0 ? -1 : matcher.concepts.shareOf(mask, whole));
  const totals = pool.passages.map(({ wording }) => wording.total);
  const bestTotal = most(totals) || 1;
  const bestCoverage = ofQuestion['bestCoverage'] || 1;
  const ofKind =
    (...kinds: string[]) =>
    ({ owner }: Examined) =>
      kinds.includes(owner?.kind ?? '');
  const declares =
    (...kinds: string[]) =>
    ({ declared }: Examined) =>
      declared.some(({ kind }) => kinds.includes(kind));

  return tableOf(
    passages.map((passage) => examine(pool, passage)),
    {
      words: ({ wording }) => wording.total / bestTotal,
      wordsRank: ({ wording }) => totals.filter((total) => total > wording.total).length,
      ownWords: ({ wording }) => wording.own,
      titleWords: ({ wording }) => wording.title,
      looseWords: ({ wording }) => wording.loose,
      exactWords: ({ wording }) => wording.own - wording.loose,
      neighbourWords: ({ wording }) => wording.neighbour,
      fileWords: ({ wording }) => wording.file,
      pathWords: ({ wording }) => wording.path,
      coverage: ({ wording }) => share(wording.mask),
      looseCoverage: ({ wording }) => share(wording.looseMask | wording.pathMask),
      coverageWithPath: ({ wording }) => share(wording.mask | wording.pathMask),
      relativeCoverage: ({ wording }) => share(wording.mask | wording.pathMask) / bestCoverage,
      codeCoverage: ({ inCode }) => share(inCode.reduce((all, { mask }) => all | mask, 0)),
      ownerCoverage: ({ wording }) => share(wording.ownerMask | wording.pathMask),
      fileCoverage: ({ wording }) => share(wording.fileMask),
      pathCoverage: ({ wording }) => share(wording.pathMask),
      titleCoverage: ({ wording }) => part(wording.mask | wording.pathMask, titleMask),
      startCoverage: ({ wording }) => part(wording.mask | wording.pathMask, fromMask),
      endCoverage: ({ wording }) => part(wording.mask | wording.pathMask, toMask),
      beyondNames: ({ wording, outerMask }) => share(wording.mask & ~outerMask & ~wording.pathMask),
      wordCount: ({ wording }) => countBits(wording.mask),
      rarestWord: ({ wording }) => matcher.concepts.peak(wording.mask | wording.pathMask),
      nameCoverage: ({ nameMask }) => share(nameMask),
      namesCoverage: ({ outerMask, wording }) => share(outerMask | wording.pathMask),
      looseNameCoverage: ({ named }) => (named ? share(matcher.match(named.qualifiedName).looseMask) : 0),
      nameFit: ({ named }) => (named ? matcher.nameFit(named.name) : 0),
      nameMatch: ({ declared, named }) =>
        most(
          [...declared, ...(named ? [named] : [])].map(
            ({ name }) => matcher.nameFit(name) * Math.sqrt(matcher.share(name)),
          ),
        ),
      fileNameFit: ({ file }) => matcher.nameFit(titleOf(file.path)),
      fileNameCoverage: ({ file }) => matcher.share(titleOf(file.path)),
      bestLine: ({ matches }) => most(matches.map(({ mask }) => share(mask))),
      bestCodeLine: ({ inCode }) => most(inCode.map(({ looseMask }) => share(looseMask))),
      bestCondition: ({ matches, lines }) =>
        most(
          matches.map(({ looseMask }, i) =>
            looseMask !== 0 && LINE_SHAPES.isCondition.test(lines[i]!) ? share(looseMask) : 0,
          ),
        ),
      bestAssigned: ({ matches, lines }) =>
        most(matches.map(({ mask }, i) => (mask === 0 ? 0 : matcher.share(assignedIn(lines[i]!))))),
      bestNumber: ({ matches, lines }) =>
        most(
          matches.map(({ looseMask }, i) =>
            looseMask && LINE_SHAPES.hasNumber.test(lines[i]!) ? share(looseMask) : 0,
          ),
        ),
      bestKey: ({ matches }) => most(matches.flatMap(({ keys }) => keys.map((key) => matcher.keyFits[key]!))),
      standsIn: ({ wording }) => share(wording.looseMask & absentMask),
      matchingLines: ({ matches }) => matches.filter(({ mask }) => mask !== 0).length / matches.length,
      pairedWords: ({ matches }) => share(matches.reduce((all, { pairedMask }) => all | pairedMask, 0)),
      echoes: ({ matches }) => most(matches.map(({ echoes }) => echoes)),
      echoShare: ({ matches }) => most(matches.map(({ echoes, words }) => echoes / (words + 1))),

      roleWeight: ({ file, owner }) =>
        owner && isTest(owner) && !question.roles.includes('test') ? 0.3 : pool.words.weightOf(file),
      pathPromise: ({ file }) => promiseOf(pathWords, termsOfPath(file.path)),
      bestPromise: ({ inCode }) => most(inCode.map(({ promise }) => promise)),
      meanPromise: ({ matches }) => matches.reduce((sum, { promise }) => sum + promise, 0) / matches.length,
      matchingPromise: ({ inCode }) => most(inCode.map(({ promise, looseMask }) => promise * share(looseMask))),
      isProgram: ({ file }) => isProgram(file),
      isTranslation: ({ file }) => file.language === 'translations',
      isStyle: ({ file }) => STYLE.test(file.path),
      isTemplate: ({ file }) => TEMPLATE.test(file.path),
      pathFit: ({ file }) =>
        matcher.nameFit(
          file.path
            .split('/')
            .slice(-2)
            .join(' ')
            .replace(/\.\w+$/, ''),
        ),
      isFrontEnd: ({ file }) => FRONT_END.test(file.path),
      isMigration: ({ file }) => MIGRATION.test(file.path),
      isTyping: ({ file }) => /\.(?:d\.ts|pyi)$/.test(file.path),
      isImports: ({ wording }) => wording.kind === ChunkKind.Imports,
      inCallable: ({ owner }) => owner !== undefined && isCallable(owner),
      inType: ofKind('class', 'enum'),
      inInterface: ofKind('interface', 'type'),
      inData: ofKind('constant', 'variable', 'field'),
      declaresRoute: declares('route'),
      declaresTable: declares('table', 'column'),
      declaresSetting: declares('setting'),
      startsOwner: ({ named, declared }) => named !== undefined && declared.includes(named),
      ownerLines: ({ named }) => (named ? named.endLine - named.startLine + 1 : 0),
      fileLines: ({ file }) => file.lines,
      codeLines: ({ inCode }) => inCode.filter(({ words }) => words > 0).length,
      commentShare: ({ inCode, lines }) => 1 - inCode.length / lines.length,
      wordsPerLine: ({ matches }) => matches.reduce((sum, { words }) => sum + words, 0) / matches.length,
      ...Object.fromEntries(
        SHAPES.map((shape) => [shape, ({ text }: Examined) => text.match(COUNTERS[shape])?.length ?? 0]),
      ),
      callsOut: ({ hops }) => hops.filter(({ kind }) => kind === 'calls').length,
      requests: ({ hops }) => hops.some(({ reason }) => reason === 'request' || reason === 'rpc'),
      crossesBoundary: ({ hops }) => hops.some((hop) => hop.line > 0 && arcKindOf(hop) === 'boundary'),
      isOverridden: ({ hops }) => hops.some(({ line }) => line === 0),
      writes: ({ hops }) => hops.some(({ kind }) => kind === 'writes'),
      reads: ({ hops }) => hops.some(({ kind }) => kind === 'reads'),
      usesOfOwner: ({ uses }) => uses.count,
      isHandler: ({ uses }) => uses.isRouted,
      ...constantFeatures(ofQuestion),
    },
  );
}
