// The English that a question is read with. None of it knows a graph.
import { stem } from '../../../../base/terms.ts';

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export const ARTICLES: ReadonlySet<string> = setOf('a an the all any some every each both either our my these those');
export const FORMS_OF_BE: ReadonlySet<string> = setOf("am is are was were be been being 's 're");
export const FORMS_OF_DO: ReadonlySet<string> = setOf('do does did can could will would shall should may might must');
export const FORMS_OF_HAVE: ReadonlySet<string> = setOf("has have had having 've");
export const RELATIVES: ReadonlySet<string> = setOf('that which who whom whose where');
export const ASKING_WORDS: ReadonlySet<string> = setOf('what which who whom whose where');
export const CONJUNCTIONS: ReadonlySet<string> = setOf('and or ,');
export const PREPOSITIONS: ReadonlySet<string> = setOf(
  `about across against along among around as at between by during for from in inside into near of on onto over per
   through to toward towards under upon via with within`,
);
/** What follows one of these is a text to look for. */
export const TOPIC_CUES: ReadonlySet<string> = setOf(
  'about regarding concerning mention mentions mentioned mentioning containing matching say says saying',
);
export const NAMING_CUES: ReadonlySet<string> = setOf('named called titled');

/** These hold a sentence together, and never name a label, a type or a property. */
export const GRAMMAR: ReadonlySet<string> = new Set([
  ...[ARTICLES, FORMS_OF_BE, FORMS_OF_DO, FORMS_OF_HAVE, RELATIVES, ASKING_WORDS, CONJUNCTIONS, PREPOSITIONS].flatMap(
    (words) => [...words],
  ),
  ...setOf('when why how me us i we you this there here it its they them their he she him his her if whether but so'),
]);

/** These say nothing, unless the graph gives them a meaning. */
export const PADDING: ReadonlySet<string> = new Set([
  ...TOPIC_CUES,
  ...NAMING_CUES,
  ...setOf(
    `show list find give get got tell display fetch return look see know known want need like let please thanks hi hey ok
     exist exists existing anything something everything anyone someone everyone anybody somebody thing things one ones
     node nodes fact facts item items info information details graph stored currently current now right still already
     ever also just really actually exactly directly total altogether overall kind equal equals
     related connected linked associated involved involving seen added recorded`,
  ),
]);

/** These rank, total or compare. To search for one would hide that the answer ignores it. */
export const BEYOND_REACH: ReadonlySet<string> = setOf(
  `most least fewest more fewer less than top best worst first last latest newest oldest earliest recent recently highest
   lowest largest biggest smallest longest shortest average sum only same other others else before after since until ago
   indirectly transitively`,
);

/** Labels of those whom "who" asks for. */
export const PEOPLE: ReadonlySet<string> = setOf(
  'person user employee member owner author developer engineer customer contact agent team group company organization',
);

export const NEGATION = /^(?:not|no|none|never|nobody|nothing|neither|nor|cannot|(?:do|does|did|is|are)nt|.*n't)$/;
export const EXCLUSION = /^(?:without|except|excluding|besides|apart|aside|outside|instead|rather|lacks?|lacking)$/;
/** The negations with which a fault is described. */
export const FAILURE = /^(?:cannot|can't|couldn't|won't)$/;

const IRREGULAR_FORMS = new Map(
  `write wrote written, build built, lead led, make made, run ran, send sent, hold held, pay paid, buy bought, sell sold,
   teach taught, find found, know knew known, see saw seen, give gave given, take took taken, break broke broken,
   keep kept, meet met, speak spoke spoken, choose chose chosen, drive drove driven, win won, bring brought`
    .split(',')
    .map((verb) => verb.trim().split(' '))
    .flatMap(([base, ...forms]) => forms.map((form) => [form, base!] as const)),
);
const DOER = /(?<=\p{L}{2})(?:er|or|[ae]nt)s?$/u;
const RECEIVER = /(?<=\p{L}{3})(?:ees?|enc(?:y|ies))$/u;

export function isParticiple(word: string): boolean {
  return word.endsWith('ed') || (IRREGULAR_FORMS.has(word) && word !== 'ran');
}

/** An owner does the owning, and an assignee is assigned to. */
export function roleOf(noun: string): 'doer' | 'receiver' | undefined {
  if (RECEIVER.test(noun)) return 'receiver';
  return DOER.test(noun) ? 'doer' : undefined;
}

export function verbStem(word: string): string {
  return stem(IRREGULAR_FORMS.get(word) ?? word).replace(/(?<=..)e$/, '');
}

/** The same for own, owned and owners, and for write, wrote and writer. */
export function rootsOf(word: string): string[] {
  const verb = word.replace(RECEIVER, '').replace(DOER, '');
  return verb === word ? [verbStem(word)] : [verbStem(word), verbStem(`${verb}ing`)];
}
