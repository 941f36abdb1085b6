import { uniqueBy } from '../../../base/collections.ts';
import { forEachWord } from '../../../base/terms.ts';
import type { Role } from '../../files/role.ts';
import { STOP_WORDS } from './english.ts';
import { normaliseFolder } from '../folders.ts';
import { type QueryTerm, queryTermsOf } from './query-terms.ts';
import type { Steering } from '../steering.ts';

/** A file that the question names, perhaps with a line or a range. */
export interface Place {
  path: string;
  line: number | undefined;
  endLine: number | undefined;
}

export interface Phrase {
  text: string;
  isQuoted: boolean;
}

export interface Question {
  text: string;
  intent: 'search' | 'flow' | 'impact' | 'overview';
  /** What `in:FOLDER` limits the answer to. */
  folder: string | undefined;
  places: Place[];
  /** Words that are written like code: `snake_case`, `camelCase`, `a.b`, `f()` or in backquotes. */
  names: string[];
  /** The other words, without the ones that say nothing. */
  words: string[];
  /** Text that may be a message which the code holds. */
  phrases: Phrase[];
  terms: QueryTerm[];
  /** The start and the end of a flow. */
  ends: [from: Question, to: Question] | undefined;
  /** Kinds of file that the question asks for, which then rank like the product's code. */
  roles: Role[];
  /** Whether it asks how something works, for which a definition alone is too little. */
  asksHow: boolean;
  /** What users taught that bears on it. */
  steering?: Steering;
  /** Whether it reads as a list of names: nothing joins its words, and most are written like code. */
  isList: boolean;
}

/** Questions about flow and impact are short. In a long text, such as a bug report, their words mean something else. */
const MAX_INTENT_LENGTH = 300;
const MAX_MENTIONS = 40;
const MAX_PHRASES = 8;
const MIN_PHRASE_LENGTH = 10;

const FOLDER = /(?:^|\s)in:(?:"([^"]+)"|(\S+))/;
const PYTHON_FRAME = /File "([^"\n]+)", line (\d+)/g;
const PATH =
  /^(?:file:\/\/)?(.*[^./\\:]\.[A-Za-z]\w{0,9}|.+\/[^:]*)(?::(\d+)(?:[-–](\d+)|:\d+)?|#L(\d+)(?:-L?(\d+))?)?$/;
const TOKEN = /[^\s"'`()<>[\]{},;?!“”‘’，。？！：（）]+/g;
const NAME = /(`)?([\p{L}_$#][\p{L}\d_$]*(?:(?:::|\.|->|#|\\)[\p{L}_$][\p{L}\d_$]*)*)(\(|!(?=[`(]))?/gu;
const LIKE_CODE = /[_$]|::|->|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}|\w\w[.#\\]\w\w|^#/u;
const QUOTED = /"([^"\n]{6,200})"|“([^”\n]{2,200})”|(?<!\w)'([^'\n]{6,200})'(?!\w)|`([^`\n]+ [^`\n]+)`/g;

const FILLED_IN = /[:;\n]|\. |(?<!\w)'[^'\n]{0,80}'|"[^"\n]{0,80}"|(?<!\S)[^\s\d/_%]{0,80}[\d/_%]\S*/;
const QUESTION_START = /^\s*(?:how|where|what|which|who|why|when)\s/i;

const LEADS_TO =
  /\s(?:(?:eventually|finally|ultimately)\s)?(?:reach(?:es)?|leads? to|gets? (?:to|into)|ends? up(?: (?:as|in|at|calling))?|flows? (?:in)?to|arrives? at|turns? into|results? in|call|invoke|trigger)\s/i;
const FLOW_FORMS = [
  /^\s*(?:(?:show|trace|find|what is|what's)\s+)?(?:the\s+)?(?:(?:call\s+)?(?:path|flow|chain)|trace)\s+(?:from|between)\s(.+?)\s(?:to|and)\s(.+)/is,
  /^\s*how\s.*?\bfrom\s(.+?)\sto\s(.+)/is,
  /^(.+?)(?:\s->\s|\s=>\s|→)(.+)$/,
];
const IMPACT =
  /\bwhat\s(?:\w+\s){0,2}(?:breaks?|affected|impacted)\b|\b(?:impact|blast radius|callers|usages|dependents|call sites)\s(?:of|for)\b|\b(?:who|what)\s(?:calls|uses|depends on)\b|^\s*where\s(?:is|are)\s\S+\s(?:used|called)\W*$/i;
const IMPACT_WORDS =
  /\b(?:breaks?|affected|impact(?:ed)?|blast radius|callers|usages|dependents|call sites|calls|called|uses|used|depends|chang(?:e|ing)|modify(?:ing)?|renam(?:e|ing)|remov(?:e|ing)|delet(?:e|ing)|signature)\b/gi;
const OVERVIEW_WORDS =
  /\b(?:overview|architecture|structured?|organi[sz](?:ed|ation)|layout|laid out|high[- ]level|big picture|entry ?points?|map|tour|(?:main|key|major|core) (?:components|modules|parts|folders|packages))\b/gi;
const PROJECT_WORDS =
  /\b(?:project|code ?base|code|repo(?:sitory)?|overall|whole|general|give|describe|look|like|app|library)\b/gi;
const ASKS_FOR: readonly [Role, RegExp][] = [
  [
    'test',
    /\b(?:(?:which|what|any|the|are|unit|find|show) tests|tests? (?:for|of|that|covers?|covering)|tested)\b|^\s*tests? /i,
  ],
  ['example', /\b(?:examples?|samples?) (?:of|for|that)\b|^\s*examples? /i],
  ['docs', /\b(?:documented|readme|changelog|(?:docs|documentation) (?:for|of|on|about|says?))\b/i],
  ['config', /\b(?:dockerfile|makefile|ci workflow|(?:config|configuration|settings) files?)\b/i],
  ['generated', /\bgenerated (?:code|files?)\b/i],
  ['vendored', /\bvendored\b/i],
];

function placesIn(text: string): Place[] {
  const frames = [...text.matchAll(PYTHON_FRAME)].map(([, path, line]) => ({
    path: path!,
    line: Number(line),
    endLine: undefined,
  }));
  const numberOf = (digits: string | undefined): number | undefined =>
    digits === undefined ? undefined : Number(digits);
  // The whole text may be a path with spaces. It comes last, so that a word which names the same file wins.
  const written = [...(text.replace(PYTHON_FRAME, '').match(TOKEN) ?? []), text.trim()].flatMap((token): Place[] => {
    const [, path, line, endLine, anchor, anchorEnd] =
      (token.length < 400 && PATH.exec(token.replace(/[.:]$/, ''))) || [];
    return path ? [{ path, line: numberOf(line ?? anchor), endLine: numberOf(endLine ?? anchorEnd) }] : [];
  });
  // Python prints the frame that raised last.
  return uniqueBy([...frames.toReversed(), ...written], (place) => JSON.stringify(place)).slice(0, MAX_MENTIONS);
}

function namesAndWords(text: string): Pick<Question, 'names' | 'words'> {
  const [names, words] = [new Set<string>(), new Set<string>()];
  for (const [, quote, name, parenthesis] of text.matchAll(NAME)) {
    if (quote || parenthesis || LIKE_CODE.test(name!)) names.add(name!);
    else forEachWord(name!, (word) => !STOP_WORDS.has(word.toLowerCase()) && words.add(word));
  }
  return { names: [...names].slice(0, MAX_MENTIONS), words: [...words] };
}

/** Quoted text and, unless it is a question, the stretches of the text. Both break at what a program fills in. */
function phrasesIn(text: string): Phrase[] {
  const stretches = (part: string, isQuoted: boolean): Phrase[] =>
    part
      .split(FILLED_IN)
      .map((stretch) => stretch.replace(/^\W+|\W+$/g, ''))
      .filter((stretch) => stretch.length >= MIN_PHRASE_LENGTH && stretch.length < 200 && stretch.includes(' '))
      .map((stretch) => ({ text: stretch, isQuoted }));
  const quotes = [...text.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean)!);
  const quoted = quotes.flatMap((quote) =>
    !/[a-z]/i.test(quote) ? [{ text: quote, isQuoted: true }] : stretches(quote, true),
  );
  const phrases = [...quoted, ...(QUESTION_START.test(text) ? [] : stretches(text, false))];
  return uniqueBy(phrases, (phrase) => phrase.text).slice(0, MAX_PHRASES);
}

function flowEnds(text: string): [string, string] | undefined {
  for (const form of FLOW_FORMS) {
    const [, from, to] = form.exec(text) ?? [];
    if (from && to) return [from, to];
  }
  const link = /^\s*(?:how|does|can|when|why)\s/i.test(text) ? LEADS_TO.exec(text) : null;
  return link ? [text.slice(0, link.index), text.slice(link.index + link[0].length)] : undefined;
}

/** A question of no special kind. */
function plainQuestion(text: string, folder?: string): Question {
  const { names, words } = namesAndWords(text);
  const tokens = text.match(TOKEN) ?? [];
  const plain = words.filter((word) => !/^\p{Lu}/u.test(word));
  return {
    text,
    intent: 'search',
    folder,
    places: placesIn(text),
    names,
    words,
    isList:
      plain.length < names.length + Number(plain.length === 0) &&
      !tokens.some((token) => STOP_WORDS.has(token.toLowerCase())),
    phrases: phrasesIn(text),
    terms: queryTermsOf(text),
    ends: undefined,
    roles: text.length > MAX_INTENT_LENGTH ? [] : ASKS_FOR.filter(([, cue]) => cue.test(text)).map(([role]) => role),
    asksHow: /^\s*(?:how|why|explain|when)\b/i.test(text),
  };
}

export function parseQuestion(query: string): Question {
  const [, quotedFolder, plainFolder] = FOLDER.exec(query) ?? [];
  const written = quotedFolder ?? plainFolder;
  const folder = written === undefined ? undefined : normaliseFolder(written);
  const text = query.replace(FOLDER, ' ');
  if (text.length > MAX_INTENT_LENGTH) return plainQuestion(text, folder);

  if (IMPACT.test(text)) return { ...plainQuestion(text.replace(IMPACT_WORDS, ' '), folder), intent: 'impact' };
  const ends = flowEnds(text)?.map((end) => ({ ...plainQuestion(end, folder), asksHow: true }));
  if (ends?.every(({ terms }) => terms.length > 0)) {
    return { ...plainQuestion(text.replace(LEADS_TO, ' '), folder), intent: 'flow', ends: [ends[0]!, ends[1]!] };
  }
  const withoutCue = text.replace(OVERVIEW_WORDS, ' ');
  const subject = plainQuestion(withoutCue.replace(PROJECT_WORDS, ' '), folder);
  const isAboutProject =
    withoutCue !== text || /^\s*what (?:does|is) this (?:project|repo\w*|code ?base)\b/i.test(text);
  const isBareName = /^\s*(?:map|layout|structure)\s*$/i.test(text);
  const hasNoOtherSubject = subject.names.length + subject.words.length === 0 || /overview|architecture/i.test(text);
  if (isAboutProject && !isBareName && hasNoOtherSubject) return { ...subject, intent: 'overview' };
  return plainQuestion(text, folder);
}
