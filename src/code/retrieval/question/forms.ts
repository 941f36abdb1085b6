/** The forms of a short query that add a section to the reply, besides what ranking finds. */
import { STOP_WORDS } from './english.ts';

export interface RequestAddress {
  /** In upper case, or empty. */
  method: string;
  /** Without its scheme and host. */
  url: string;
}

const LEADS_TO =
  /\s(?:(?:eventually|finally|ultimately)\s)?(?:reach(?:es)?|leads? to|gets? (?:to|into)|ends? up(?: (?:as|in|at|calling))?|flows? (?:in)?to|arrives? at|turns? into|results? in|call|invoke|trigger)\s/i;
const FLOW_FORMS = [
  /^\s*(?:(?:show|trace|find|what is|what's)\s+)?(?:the\s+)?(?:(?:call\s+)?(?:path|flow|chain)|trace)\s+(?:from|between)\s(.+?)\s(?:to|and)\s(.+)/is,
  /^\s*how\s.*?\bfrom\s(.+?)\sto\s(.+)/is,
  /^(.+?)(?:\s->\s|\s=>\s|→)(.+)$/,
  /^\s*(?:trace|follow)\s(.+?)\s(?:(?:down|through|up|all the way)\s)?(?:to|into|until)\s(.+)/is,
  /^\s*what happens\s(.+?),?\s(?:(?:down|up|through|all the way)\s(?:to|into)|until)\s(.+)/is,
  /^\s*how\s(.+?\sgets?\s(?:\w+\s){1,3}?)into\s(.+)/is,
];
const USES =
  /\bwhat\s(?:\w+\s){0,2}(?:breaks?|affected|impacted)\b|\b(?:impact|blast radius|callers|dependents|call sites)\s(?:of|for)\b|\b(?:who|what|which code)\s(?:calls|uses|depends on|reads|writes)\b|^\s*where\s(?:is|are)\s\S+\s(?:used|called)\W*$/i;
const USES_WORDS =
  /\b(?:breaks?|affected|impact(?:ed)?|blast radius|callers|dependents|call sites|calls|called|uses|used|depends|reads|writes|chang(?:e|ing)|modify(?:ing)?|remov(?:e|ing)|delet(?:e|ing)|signature|parameter|argument)\b/gi;
const NAME =
  String.raw`[\`'"]?([\p{L}_$][\p{L}\d_$-]*(?:(?:::|[.#]|->)[\p{L}_$][\p{L}\d_$-]*)*)(?:\(\))?[\`'"]?`.replaceAll(
    '\\`',
    '`',
  );
const RENAMING =
  /\b(?:renam(?:e|ed|ing)|(?:every|all(?: the)?) (?:uses?|usages?|occurrences?|references?|places?)|usages)\b/i;
const NEW_NAME = new RegExp(String.raw`\s(?:to|into|as|->|→)\s${NAME}`, 'u');
const KIND_OF_NAME =
  /^(?:field|column|property|attribute|function|method|class|variable|setting|table|key|constant|option|flag|model|rename[sd]?|renaming|want|need|needs|change|changes|update|touch|breaks?|list|every|all|uses?|usages?|places?|find|used|references?|occurrences?)$/i;
const OVERVIEW_WORDS =
  /\b(?:overview|architecture|structured?|organi[sz](?:ed|ation)|layout|laid out|high[- ]level|big picture|entry ?points?|map|tour|(?:main|key|major|core) (?:components|modules|parts|folders|packages))\b/gi;
const PROJECT_WORDS =
  /\b(?:project|code ?base|code|repo(?:sitory)?|overall|whole|general|give|describe|look|like|app|library)\b/gi;
/** A "get" in lower case is more often the verb. */
const METHOD = String.raw`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|post|put|patch|delete)\s+(?:(?:request|call)\s+)?(?:(?:to|on|at)\s+)?[\x60'"]?`;
const HOST = String.raw`https?://[^\s/]+|localhost(?::\d+)?|[\w.-]+:\d+`;
const ADDRESS = new RegExp(String.raw`(?:${METHOD}|^|[\s\x60'"])(?:${HOST})?(/[\w{:<@~.[-][^\s\x60'",]*)`);
const ROOT_ADDRESS = /\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY) (\/)(?![^\s`'",?])/;
/** The "to" of "trace a request to /health down to the cache" is not the one that parts the ends. */
const REQUEST_TO = /\b(request|POST|PUT|PATCH|GET|DELETE) to (?=[`'"]?(?:https?:\/)?\/)/g;
const PATTERN = /^\/(.+)\/([ims]{0,3})$/s;

export function flowEndsIn(text: string): [from: string, to: string] | undefined {
  const plainer = text.replaceAll(REQUEST_TO, '$1 ');
  return splitFlow(plainer) ?? (plainer === text ? undefined : splitFlow(text));
}

function splitFlow(text: string): [from: string, to: string] | undefined {
  for (const form of FLOW_FORMS) {
    const [, from, to] = form.exec(text) ?? [];
    if (from && to) return [from, to];
  }
  const link = /^\s*(?:how|does|can|when|why)\s/i.test(text) ? LEADS_TO.exec(text) : null;
  return link ? [text.slice(0, link.index), text.slice(link.index + link[0].length)] : undefined;
}

export const withoutFlowWords = (text: string): string => text.replace(LEADS_TO, ' ');

/** The subject of "what breaks if I change X". */
export function subjectOfUses(text: string): string | undefined {
  return USES.test(text) ? text.replace(USES_WORDS, ' ') : undefined;
}

/** The name of a rename or of "every use of X", and the text without its new name. */
export function renamedIn(
  text: string,
  isLikeCode: (name: string) => boolean,
): { name: string; rest: string } | undefined {
  const cue = RENAMING.exec(text);
  if (!cue) return undefined;
  const after = text.slice(cue.index + cue[0].length);
  const newName = /^ren/i.test(cue[0]) ? NEW_NAME.exec(after) : null;
  const namesIn = (part: string): string[] =>
    [...part.matchAll(new RegExp(NAME, 'gu'))]
      .map(([, name]) => name!)
      .filter((name) => !KIND_OF_NAME.test(name) && !STOP_WORDS.has(name.toLowerCase()));
  const near = namesIn(after.slice(0, newName?.index).split(/[,?;]| - /)[0]!);
  const name = near.find(isLikeCode) ?? namesIn(text.slice(0, cue.index)).findLast(isLikeCode);
  // Renaming may also be what the application lets its users do.
  const isAboutCode =
    /\b(?:field|column|property|attribute|function|method|class|variable|flag|setting)\b/i.test(text) ||
    near.length === 1;
  const owner = /\b(?:on|of|in|from)\s/.exec(after.slice(1, newName?.index));
  const plain = owner ? (namesIn(after.slice(0, owner.index + 1)).at(-1) ?? near.at(-1)) : near.at(-1);
  const chosen = name ?? (isAboutCode && !/^\s*(?:how|where|what happens)\b/i.test(text) ? plain : undefined);
  return chosen === undefined ? undefined : { name: chosen, rest: newName ? text.replace(newName[0], ' ') : text };
}

/** What an overview is asked of. It may be nothing. */
export function subjectOfOverview(text: string): { subject: string; isPlain: boolean } | undefined {
  const withoutCue = text.replace(OVERVIEW_WORDS, ' ');
  const isAboutProject =
    withoutCue !== text || /^\s*what (?:does|is) this (?:project|repo\w*|code ?base)\b/i.test(text);
  if (!isAboutProject || /^\s*(?:map|layout|structure)\s*$/i.test(text)) return undefined;
  return { subject: withoutCue.replace(PROJECT_WORDS, ' '), isPlain: /overview|architecture/i.test(text) };
}

export function addressIn(text: string): RequestAddress | undefined {
  const [, method = '', url] = ADDRESS.exec(text) ?? ROOT_ADDRESS.exec(text) ?? [];
  if (url === undefined) return undefined;
  return { method: method === 'ANY' ? '' : method.toUpperCase(), url: url.replace(/[?.!:)]+$/, '') };
}

/** `/source/flags`, unless it is a path with a slash at its end. */
export function patternIn(text: string): { source: string; flags: string } | undefined {
  const [, source, flags] = PATTERN.exec(text.trim()) ?? [];
  return source === undefined || /^[\w.-]+(?:\/[\w.-]+)+$/.test(source) ? undefined : { source, flags: flags! };
}
