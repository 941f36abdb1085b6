/** What a passage is, and what it has of the question. */
import { nameOf } from '../../files/paths.ts';
import { isProgram } from '../../languages/registry.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { Hop, Uses } from '../../store/edge-table.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { ChunkKind } from '../../store/term-counts.ts';
import { countBits } from '../candidates/concepts.ts';
import { MARKS, type Passage } from '../candidates/passage.ts';
import type { Pool } from '../candidates/pool.ts';
import { arcKindOf } from '../connect/arcs.ts';
import { isTest } from '../dependents.ts';
import { isCallable } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';
import { promiseOf, termsOfPath } from '../scorer/lexicon.ts';
import type { Scorer } from '../scorer/scorer.ts';
import { type Table, tableOf } from '../scorer/table.ts';
import type { LineMatch } from './line-matcher.ts';
import { assignedIn, LINE_SHAPES, type LineShape, MAX_SHAPED_CHARACTERS } from './line-shapes.ts';
import type { QuestionFeatures } from './question-features.ts';
import { countAbove, most, mostOf, sumOf, unionOf } from './totals.ts';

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

/** The features that a path alone decides. */
interface PathFeatures {
  title: string;
  /** Its last folder and its name. */
  lastWords: string;
  terms: readonly string[];
  isProgram: boolean;
  isStyle: boolean;
  isTemplate: boolean;
  isFrontEnd: boolean;
  isMigration: boolean;
  isTyping: boolean;
}

const knownPaths = new WeakMap<IndexedFile, PathFeatures>();

function pathFeaturesOf(file: IndexedFile): PathFeatures {
  const { path } = file;
  const features = knownPaths.get(file) ?? {
    title: titleOf(path),
    lastWords: path
      .split('/')
      .slice(-2)
      .join(' ')
      .replace(/\.\w+$/, ''),
    terms: termsOfPath(path),
    isProgram: isProgram(file),
    isStyle: STYLE.test(path),
    isTemplate: TEMPLATE.test(path),
    isFrontEnd: FRONT_END.test(path),
    isMigration: MIGRATION.test(path),
    isTyping: /\.(?:d\.ts|pyi)$/.test(path),
  };
  knownPaths.set(file, features);
  return features;
}

/** A passage with what several features need. */
interface PassageFacts extends Pick<Passage, 'file' | 'owner' | 'wording' | 'lines' | 'matches' | 'keys'> {
  path: PathFeatures;
  text: string;
  named: CodeSymbol | undefined;
  declared: CodeSymbol[];
  inCode: LineMatch[];
  hops: Hop[];
  nameMask: number;
  outerMask: number;
  uses: Uses | undefined;
}

function factsOf({ graph, matcher }: Pool, passages: readonly Passage[]): PassageFacts[] {
  const declaredIn = passages.map(({ symbols, startLine, endLine }) =>
    symbols.filter(({ kind, line }) => kind !== 'file' && line >= startLine && line <= endLine),
  );
  const sourcesOf = passages.map(({ owner }, i) =>
    !owner || declaredIn[i]!.includes(owner) ? declaredIn[i]! : [owner, ...declaredIn[i]!],
  );
  graph.loadHopsFrom(sourcesOf.flat().map(({ id }) => id));
  const uses = graph.usesOf(passages.map(({ owner }) => owner?.id ?? 0));
  return passages.map(({ file, owner, wording, lines, matches, keys, startLine, endLine }, i) => {
    const named = owner && owner.kind !== 'file' ? owner : undefined;
    const hops = ([] as Hop[]).concat(...sourcesOf[i]!.map(({ id }) => graph.hops(id, 'out')));
    return {
      file,
      owner,
      wording,
      lines,
      matches,
      keys,
      path: pathFeaturesOf(file),
      text: lines.filter(({ length }) => length < MAX_SHAPED_CHARACTERS).join('\n'),
      named,
      declared: declaredIn[i]!,
      inCode: matches.filter((_, at) => !isCommentLine(lines[at]!)),
      hops: hops.filter(({ line }) => line === 0 || (line >= startLine && line <= endLine)),
      nameMask: named ? matcher.matchName(named.name).mask : 0,
      outerMask: named ? matcher.matchName(named.qualifiedName).mask : 0,
      uses: named && uses.get(named.id),
    };
  });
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
  const absentMask = matcher.concepts.maskOf(pool.words.termScores.absent.map(({ text }) => text));
  const part = (mask: number, whole = 0): number => (whole === 0 ? -1 : matcher.concepts.shareOf(mask, whole));
  const totals = pool.passages.map(({ wording }) => wording.total);
  const bestTotal = most(totals) || 1;
  const bestCoverage = ofQuestion['bestCoverage'] || 1;
  const nameMatch = ({ name }: CodeSymbol): number => {
    const held = matcher.share(name);
    return held === 0 ? 0 : matcher.nameFit(name) * Math.sqrt(held);
  };
  const bestWith =
    (shape: RegExp) =>
    ({ matches, lines }: PassageFacts) =>
      mostOf(matches, ({ looseMask }, i) => (looseMask !== 0 && shape.test(lines[i]!) ? share(looseMask) : 0));
  const ofKind =
    (...kinds: string[]) =>
    ({ owner }: PassageFacts) =>
      kinds.includes(owner?.kind ?? '');
  const declares =
    (...kinds: string[]) =>
    ({ declared }: PassageFacts) =>
      declared.some(({ kind }) => kinds.includes(kind));

  return tableOf(factsOf(pool, passages), {
    words: ({ wording }) => wording.total / bestTotal,
    wordsRank: ({ wording }) => countAbove(totals, wording.total),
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
    codeCoverage: ({ inCode }) => share(unionOf(inCode, ({ mask }) => mask)),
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
    looseNameCoverage: ({ named }) => (named ? share(matcher.matchName(named.qualifiedName).looseMask) : 0),
    nameFit: ({ named }) => (named ? matcher.nameFit(named.name) : 0),
    nameMatch: ({ declared, named }) => Math.max(mostOf(declared, nameMatch), named ? nameMatch(named) : 0),
    fileNameFit: ({ path }) => matcher.nameFit(path.title),
    fileNameCoverage: ({ path }) => matcher.share(path.title),
    bestLine: ({ matches }) => mostOf(matches, ({ mask }) => share(mask)),
    bestCodeLine: ({ inCode }) => mostOf(inCode, ({ looseMask }) => share(looseMask)),
    bestCondition: bestWith(LINE_SHAPES.isCondition),
    bestAssigned: ({ matches, lines }) =>
      mostOf(matches, ({ mask }, i) => (mask === 0 ? 0 : matcher.share(assignedIn(lines[i]!)))),
    bestNumber: bestWith(LINE_SHAPES.hasNumber),
    bestKey: ({ keys }) => mostOf(keys, (key) => matcher.keyFits[key]!),
    standsIn: ({ wording }) => share(wording.looseMask & absentMask),
    matchingLines: ({ matches }) => sumOf(matches, ({ mask }) => mask !== 0) / matches.length,
    pairedWords: ({ matches }) => share(unionOf(matches, ({ pairedMask }) => pairedMask)),
    echoes: ({ matches }) => mostOf(matches, ({ echoes }) => echoes),
    echoShare: ({ matches }) => mostOf(matches, ({ echoes, words }) => echoes / (words + 1)),

    roleWeight: ({ file, owner }) =>
      owner && isTest(owner) && !question.roles.includes('test') ? 0.3 : pool.words.weightOf(file),
    pathPromise: ({ path }) => promiseOf(pathWords, path.terms),
    bestPromise: ({ inCode }) => mostOf(inCode, ({ promise }) => promise),
    meanPromise: ({ matches }) => sumOf(matches, ({ promise }) => promise) / matches.length,
    matchingPromise: ({ inCode }) => mostOf(inCode, ({ promise, looseMask }) => promise * share(looseMask)),
    isProgram: ({ path }) => path.isProgram,
    isTranslation: ({ file }) => file.language === 'translations',
    isStyle: ({ path }) => path.isStyle,
    isTemplate: ({ path }) => path.isTemplate,
    pathFit: ({ path }) => matcher.nameFit(path.lastWords),
    isFrontEnd: ({ path }) => path.isFrontEnd,
    isMigration: ({ path }) => path.isMigration,
    isTyping: ({ path }) => path.isTyping,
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
    codeLines: ({ inCode }) => sumOf(inCode, ({ words }) => words > 0),
    commentShare: ({ inCode, lines }) => 1 - inCode.length / lines.length,
    wordsPerLine: ({ matches }) => sumOf(matches, ({ words }) => words) / matches.length,
    ...Object.fromEntries(
      SHAPES.map((shape) => [shape, ({ text }: PassageFacts) => text.match(COUNTERS[shape])?.length ?? 0]),
    ),
    callsOut: ({ hops }) => sumOf(hops, ({ kind }) => kind === 'calls'),
    requests: ({ hops }) => hops.some(({ reason }) => reason === 'request' || reason === 'rpc'),
    crossesBoundary: ({ hops }) => hops.some((hop) => hop.line > 0 && arcKindOf(hop) === 'boundary'),
    isOverridden: ({ hops }) => hops.some(({ line }) => line === 0),
    writes: ({ hops }) => hops.some(({ kind }) => kind === 'writes'),
    reads: ({ hops }) => hops.some(({ kind }) => kind === 'reads'),
    usesOfOwner: ({ uses }) => uses?.count ?? 0,
    isHandler: ({ uses }) => uses?.isRouted ?? false,
    ...ofQuestion,
  });
}
