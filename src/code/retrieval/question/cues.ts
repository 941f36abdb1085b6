/** What a question's wording hints at. The scorer weighs cues; none of them decides what is searched. */
import type { Role } from '../../files/role.ts';

const CUES = {
  isQuestion:
    /\?|^\s*(?:how|where|what|which|who|why|when|does|do|is|are|can|explain|show|find|trace|follow|list|walk)\b/i,
  asksHow: /(?:^|[.,?] )\s*(?:how(?! (?:many|much|long|often|big|large))|why|explain|when|what happens)\b/i,
  asksWhere: /\b(?:where|which (?:file|code|function|handler|method|class))\b/i,
  asksWhy: /(?:^|[.?!] )\s*why\b/i,
  asksAmount:
    /\bhow (?:many|much|long|often|big|large)\b|\b(?:default|limit|max(?:imum)?|min(?:imum)?|timeout|size)\b/i,
  asksFlow:
    /\bwhat happens (?:when|after|on|once|from)\b|\b(?:trace|follow|walk(?: me)? through|flows?|path|chain|end[- ]to[- ]end|all the way|(?:down|up|through) to|ends? up|reach(?:es)?|leads? to|gets? (?:from|to|into))\b|\bfrom\s.{2,80}\s(?:to|into|until)\s|→| -> /i,
  asksSetting: /\b(?:config\w*|settings?|env|environment|options?|flags?|enabled?|disabled?|turn o(?:n|ff))\b/i,
  asksStorage:
    /\b(?:database|db|tables?|sql|rows?|insert\w*|sav(?:e|ed|ing)|stor(?:e|ed|age)|persist\w*|writ(?:e|ten))\b/i,
  asksInterface:
    /\b(?:click\w*|press\w*|taps?|submit\w*|buttons?|forms?|dialog|modal|ui|browser|front-? ?end|screen|menu)\b/i,
  asksRequest: /\b(?:api|endpoints?|routes?|requests?|handlers?|url|http)\b/i,
  asksWho: /\b(?:who|allowed|permissions?|prevent\w*|stops?|check\w*|validat\w+|decid\w+)\b/i,
  isLikeError:
    /(?:Error|Exception)\b|\b(?:error|panic|fatal|fails?|failed|warning|Traceback|says|shows|sees|message)\b/,
} as const;

export type Cue = keyof typeof CUES;
export const CUE_NAMES = Object.keys(CUES) as Cue[];

export function cuesIn(text: string): Record<Cue, boolean> {
  return Object.fromEntries(CUE_NAMES.map((cue) => [cue, CUES[cue].test(text)])) as Record<Cue, boolean>;
}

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

/** Kinds of file that a question asks for, which then rank like the product's code. */
export function rolesAskedFor(text: string): Role[] {
  return ASKS_FOR.filter(([, cue]) => cue.test(text)).map(([role]) => role);
}
