import { uniqueBy } from '../../../base/collections.ts';
import { forEachWord } from '../../../base/terms.ts';
import type { Role } from '../../files/role.ts';
import { STOP_WORDS } from './english.ts';
import { normaliseFolder } from '../folders.ts';
import { type QueryTerm, queryTermsOf } from './query-terms.ts';
import { type Cue, cuesIn, rolesAskedFor } from './cues.ts';
import {
  type RequestAddress,
  addressIn,
  flowEndsIn,
  patternIn,
  renamedIn,
  subjectOfOverview,
  subjectOfUses,
  withoutFlowWords,
} from './forms.ts';
import { withoutBoilerplate } from './report.ts';

/** A file that the question names, perhaps with a line or a range. */
export interface WrittenPlace {
  path: string;
  line: number | undefined;
  endLine: number | undefined;
}

export interface MessagePhrase {
  text: string;
  isQuoted: boolean;
}

export interface Question {
  text: string;
  /** Its first line or sentence, if it is a long text. */
  title: string;
  isLong: boolean;
  cues: Record<Cue, boolean>;
  /** What `in:FOLDER` limits the answer to. */
  folder: string | undefined;
  places: WrittenPlace[];
  /** Words that are written like code: `snake_case`, `camelCase`, `a.b`, `f()` or in backquotes. */
  names: string[];
  /** Names that follow the question as guesses. Those that the project lacks are passed over in silence. */
  guesses: string[];
  /** Names and keys to look for in any text, such as `max-age`. */
  keys: string[];
  /** The other words, without the ones that say nothing. */
  words: string[];
  /** Text that may be a message which the code holds. */
  phrases: MessagePhrase[];
  terms: QueryTerm[];
  roles: Role[];
  /** Whether it reads as a list of names: nothing joins its words, and most are written like code. */
  isList: boolean;
  /** The start and the end of a flow. */
  ends?: [from: Question, to: Question];
  /** It asks what uses or depends on what it names. */
  asksUses?: boolean;
  /** The name whose every occurrence it asks for. */
  renamed?: string;
  asksOverview?: boolean;
  address?: RequestAddress;
  pattern?: { source: string; flags: string };
}

/** In a longer text, such as a bug report, the words of a form mean something else. */
const MAX_QUESTION_LENGTH = 300;
const MAX_MENTIONS = 60;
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

/** What follows "click" and starts with a capital is the text of a control, up to a word that goes on with the sentence. */
const LABEL =
  /\b(?:[Cc]lick|[Pp]ress|[Tt]ap|[Hh]it)\w* (?:on )?(?:the )?([A-Z][a-z]+(?: (?:to |all |as )?(?!(?:on|in|to|for|and|from|at|down|up|button|link|until|with|a|an|the|ends?|gets?|does)\b)[A-Za-z]+){1,2})/g;
const FILLED_IN = /[:;\n]|\. |(?<!\w)'[^'\n]{0,80}'|"[^"\n]{0,80}"|(?<!\S)[^\s\d/_%]{0,80}[\d/_%]\S*/;
const QUESTION_START = /^\s*(?:how|where|what|which|who|why|when)\s/i;

const KEY = /(?<![\w/.-])[A-Za-z][A-Za-z\d]*(?:[-.:][A-Za-z][A-Za-z\d_]*)+(?![\w/-])/g;
const GUESSES = /\?((?:[\s,]+[\w$.:#`()]+)+)[\s,]*$/;

function placesIn(text: string): WrittenPlace[] {
  const frames = [...text.matchAll(PYTHON_FRAME)].map(([, path, line]) => ({
    path: path!,
    line: Number(line),
    endLine: undefined,
  }));
  const numberOf = (digits: string | undefined): number | undefined =>
    digits === undefined ? undefined : Number(digits);
  // The whole text may be a path with spaces. It comes last, so that a word which names the same file wins.
  const written = [...(text.replace(PYTHON_FRAME, '').match(TOKEN) ?? []), text.trim()].flatMap(
    (token): WrittenPlace[] => {
      const [, path, line, endLine, anchor, anchorEnd] =
        (token.length < 400 && PATH.exec(token.replace(/[.:]$/, ''))) || [];
      return path ? [{ path, line: numberOf(line ?? anchor), endLine: numberOf(endLine ?? anchorEnd) }] : [];
    },
  );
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
function phrasesIn(text: string): MessagePhrase[] {
  const stretches = (part: string, isQuoted: boolean): MessagePhrase[] =>
    part
      .split(FILLED_IN)
      .map((stretch) => stretch.replace(/^\W+|\W+$/g, ''))
      .filter((stretch) => stretch.length >= MIN_PHRASE_LENGTH && stretch.length < 200 && stretch.includes(' '))
      .map((stretch) => ({ text: stretch, isQuoted }));
  const quotes = [...text.matchAll(QUOTED)].map((match) => match.slice(1).find(Boolean)!);
  const quoted = quotes.flatMap((quote) =>
    !/[a-z]/i.test(quote) ? [{ text: quote, isQuoted: true }] : stretches(quote, true),
  );
  const labels = [...text.matchAll(LABEL)].map(([, label]) => ({ text: label!, isQuoted: true }));
  const phrases = [...quoted, ...labels, ...(QUESTION_START.test(text) ? [] : stretches(text, false))];
  return uniqueBy(phrases, (phrase) => phrase.text).slice(0, MAX_PHRASES);
}

function guessesIn(text: string): string[] {
  const tail = GUESSES.exec(text)?.[1] ?? '';
  const { names, words } = namesAndWords(tail);
  const isSentence = (tail.match(TOKEN) ?? []).some((token) => STOP_WORDS.has(token.toLowerCase()));
  return isSentence ? [] : [...names, ...words];
}

function plainQuestion(whole: string, folder: string | undefined): Question {
  const isLong = whole.length > MAX_QUESTION_LENGTH;
  const text = isLong ? withoutBoilerplate(whole) : whole;
  const title = isLong
    ? text
        .trimStart()
        .split(/\n|\. /, 1)[0]!
        .slice(0, MAX_QUESTION_LENGTH)
    : text;
  const { names, words } = namesAndWords(text);
  const plain = words.filter((word) => !/^\p{Lu}/u.test(word));
  const isList =
    plain.length < names.length + Number(plain.length === 0) &&
    !(text.match(TOKEN) ?? []).some((token) => STOP_WORDS.has(token.toLowerCase()));
  const keys = [...new Set([...(title.match(KEY) ?? []), ...names])];

  const [cues, roles, guesses] = [cuesIn(title), isLong ? [] : rolesAskedFor(text), isLong ? [] : guessesIn(text)];
  const [places, phrases, terms] = [
    placesIn(text),
    phrasesIn(text),
    queryTermsOf(text, !isLong && (cues.isQuestion || cues.asksFlow)),
  ];
  return { text, title, isLong, cues, folder, places, names, guesses, keys, words, phrases, terms, roles, isList };
}

export function parseQuestion(query: string): Question {
  const [, quotedFolder, plainFolder] = FOLDER.exec(query) ?? [];
  const written = quotedFolder ?? plainFolder;
  const folder = written === undefined ? undefined : normaliseFolder(written);
  const text = query.replace(FOLDER, ' ');
  const whole = plainQuestion(text, folder);
  const pattern = patternIn(text);
  if (pattern) return { ...whole, pattern };
  // The forms are slow to compile, and a lone name has none of them.
  if (whole.isLong || (/^\w+$/.test(text) && LIKE_CODE.test(text))) return whole;

  const about = (subject: string): Question => ({ ...plainQuestion(subject, folder), cues: whole.cues });
  const renamed = renamedIn(text, (name) => LIKE_CODE.test(name));
  if (renamed && (whole.cues.isQuestion || /^\s*(?:renam|every|all|I want|usages)/i.test(text))) {
    return { ...about(renamed.rest), renamed: renamed.name };
  }
  const used = subjectOfUses(text);
  if (used !== undefined) return { ...about(used), asksUses: true };
  const address = addressIn(text);
  const [from, to] = flowEndsIn(text)?.map((end) => ({ ...about(end), address: addressIn(end) })) ?? [];
  if (from && to && [from, to].every((end) => end.terms.length > 0 || end.address)) {
    return { ...about(withoutFlowWords(text)), cues: { ...whole.cues, asksFlow: true }, ends: [from, to], address };
  }
  const overview = subjectOfOverview(text);
  const subject = overview && about(overview.subject);
  if (subject && (overview.isPlain || subject.names.length + subject.words.length === 0)) {
    return { ...subject, asksOverview: true };
  }
  return { ...whole, address };
}
