/** Reads a schema or a document of operations, in a file of its own or in a string. */
import { TokenStream } from '../frame/token-stream.ts';

/** A name, where it stands. */
export interface Mention {
  name: string;
  line: number;
}

export interface Member extends Mention {
  endLine: number;
  /** The types of its arguments, and last its own. An enum's value has none. */
  types: Mention[];
}

export interface Selection extends Mention {
  /** The name is a field's, a fragment's, or that of the type of an inline fragment, which may be empty. */
  kind: 'field' | 'spread' | 'inline';
  selections: Selection[];
}

export interface Definition extends Mention {
  /** `type`, `input`, `query`, `fragment` and so on. An operation's name may be empty. */
  keyword: string;
  startLine: number;
  endLine: number;
  /** The interfaces that it implements, a union's options, a fragment's type, or the types of an operation's variables. */
  types: Mention[];
  members: Member[];
  selections: Selection[];
}

/** The type at which each kind of operation starts. */
export const ROOT_TYPES: ReadonlyMap<string, string> = new Map([
  ['query', 'Query'],
  ['mutation', 'Mutation'],
  ['subscription', 'Subscription'],
]);

const TOKEN = /#.*|"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|(\.\.\.|[$@]?\w+|[^\s,![\]])/g;
const KEYWORDS = new Set([
  ...ROOT_TYPES.keys(),
  ...'fragment type interface input enum union scalar schema'.split(' '),
]);
const MAX_NESTING = 60;

function readMention(tokens: TokenStream): Mention {
  const { line } = tokens;
  return { name: tokens.isName ? tokens.next() : '', line };
}

function skipDirectives(tokens: TokenStream): void {
  while (tokens.text.startsWith('@')) {
    tokens.next();
    if (tokens.text === '(') tokens.skip();
  }
}

/** The types in the list of arguments or variables that opens here, if one does. */
function readArgumentTypes(tokens: TokenStream): Mention[] {
  const types: Mention[] = [];
  if (tokens.accept('(')) tokens.repeatUntil(')', () => tokens.accept(':') && types.push(readMention(tokens)));
  return types;
}

function readMembers(tokens: TokenStream): Member[] {
  const members: Member[] = [];
  tokens.repeatUntil('}', () => {
    if (!tokens.isName) return;
    const mention = readMention(tokens);
    const types = readArgumentTypes(tokens);
    if (tokens.accept(':')) types.push(readMention(tokens));
    // Lists and strings are no tokens, so a default ends where the next member starts.
    if (tokens.accept('=')) while (!['', '}'].includes(tokens.text) && tokens.peek() !== ':') tokens.skip();
    skipDirectives(tokens);
    members.push({ ...mention, types, endLine: tokens.lastLine });
  });
  return members;
}

function readSelection(tokens: TokenStream, nesting: number): Selection {
  let kind: Selection['kind'] = 'field';
  if (tokens.accept('...')) kind = tokens.accept('on') || !tokens.isName ? 'inline' : 'spread';
  let mention = readMention(tokens);
  if (tokens.accept(':')) mention = readMention(tokens);
  if (tokens.text === '(') tokens.skip();
  skipDirectives(tokens);
  return { ...mention, kind, selections: readSelections(tokens, nesting + 1) };
}

function readSelections(tokens: TokenStream, nesting: number): Selection[] {
  const selections: Selection[] = [];
  if (nesting > MAX_NESTING || !tokens.accept('{')) return selections;
  tokens.repeatUntil('}', () => {
    if (tokens.isName || tokens.text === '...') selections.push(readSelection(tokens, nesting));
  });
  return selections;
}

/** What follows `implements`, `on` or a union's `=`. */
function readTypeList(tokens: TokenStream): Mention[] {
  const types: Mention[] = [];
  const passSeparator = (): boolean => tokens.accept('|') || tokens.accept('&');
  if (!tokens.accept('implements') && !tokens.accept('on') && !tokens.accept('=')) return types;
  passSeparator();
  do types.push(readMention(tokens));
  while (passSeparator());
  return types;
}

function readDefinition(tokens: TokenStream): Definition {
  const startLine = tokens.line;
  const keyword = tokens.text === '{' ? 'query' : tokens.next();
  const mention = readMention(tokens);
  const types = readArgumentTypes(tokens);
  skipDirectives(tokens);
  types.push(...readTypeList(tokens));
  skipDirectives(tokens);
  const isExecutable = keyword === 'fragment' || ROOT_TYPES.has(keyword);
  const selections = isExecutable ? readSelections(tokens, 0) : [];
  const members = !isExecutable && tokens.accept('{') ? readMembers(tokens) : [];
  const endLine = tokens.lastLine;
  return {
    name: mention.name,
    line: Math.min(mention.line, endLine),
    keyword,
    startLine,
    endLine,
    types,
    members,
    selections,
  };
}

/** Lines count from 1. What can't be read is passed over. */
export function readDocument(text: string): Definition[] {
  const tokens = new TokenStream(text, TOKEN);
  const definitions: Definition[] = [];
  tokens.repeatUntil('', () => {
    if (KEYWORDS.has(tokens.text) || tokens.text === '{') definitions.push(readDefinition(tokens));
  });
  return definitions;
}
