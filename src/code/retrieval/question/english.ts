import { stem } from '../../../base/terms.ts';

const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Never searched for. */
export const STOP_WORDS: ReadonlySet<string> = wordSet(`
  a about above again also am an and any are as at be because been being both but by can cannot could did didn do does
  doesn doing don done e eg etc exactly explain for from g had has have having he her here his how however i ie if in
  into is isn it its itself just let ll may me might more most much must my no nor not now of on one only or other our
  please re s shall she should show so some such t tell than that the their them then there these they this those
  through thus to too under up us ve very via was wasn we were what whatever when where whether which while who whom
  whose why will with within without won would you your
`);

/** They usually describe the question or a change, though they can be a part of a name. */
export const WEAK_WORDS: ReadonlySet<string> = wordSet(`
  actually add added adding adds allow allows already always avoid better bug case cases change changed changes code
  correct correctly currently defined definition determined ensure even find fix fixed fixes function get gets happen
  happens implement implemented implementation improve incorrect instead issue like logic longer make makes method
  minor need needed needs new possible prevent previously properly refactor remove removed same simplify since small
  still support take unnecessary update use used uses using way work works
  come comes down end ends follow go goes trace walk
`);

/** Nouns whose stems differ from their verbs': `composition` and `compose`, `verification` and `verify`. */
const NOUN_ENDINGS: readonly (readonly [noun: string, verb: string])[] = [
  ['ification', 'ify'],
  ['osition', 'ose'],
  ['olution', 'olve'],
  ['ription', 'ribe'],
  ['ersion', 'ert'],
  ['mission', 'mit'],
  ['ansion', 'and'],
  ['ension', 'end'],
  ['lusion', 'lude'],
  ['uction', 'uce'],
  ['parison', 'pare'],
  ['ailure', 'ail'],
];

const IRREGULAR_FORMS = `
  begun:begin bought:buy bound:bind broken:break brought:bring built:build caught:catch children:child chose:choose
  chosen:choose drawn:draw forbidden:forbid forgot:forget forgotten:forget found:find frozen:freeze given:give
  held:hold hidden:hide indices:index kept:keep left:leave lost:lose paid:pay pay:paid people:person ran:run
  seen:see sent:send shown:show sold:sell spent:spend stuck:stick thrown:throw written:write wrote:write
`;

/** Prose has these too, where code seldom does. */
const PROSE_FORMS = `
  ate:eat became:become began:begin broke:break came:come drew:draw drove:drive fell:fall felt:feel flew:fly gave:give
  gone:go got:get grew:grow heard:hear hung:hang knew:know known:know led:lead made:make meant:mean met:meet said:say
  saw:see slept:sleep spoke:speak taken:take taught:teach thought:think threw:throw told:tell took:take went:go won:win
`;
let baseForms: Map<string, string> | undefined;

/** "run" for "ran". `word` is in lower case. */
export function baseFormOf(word: string): string | undefined {
  const pairs = (): [string, string][] =>
    [...`${IRREGULAR_FORMS}${PROSE_FORMS}`.matchAll(/(\w+):(\w+)/g)].map(([, form, base]) => [form!, base!]);
  return word === 'pay' ? undefined : (baseForms ??= new Map(pairs())).get(word);
}

/** The stems of a word's other forms and spellings, where the stemmer doesn't join them. */
export function otherFormsOf(word: string): string[] {
  const [noun, verb] = NOUN_ENDINGS.find(([ending]) => word.endsWith(ending)) ?? [];
  const irregular = IRREGULAR_FORMS.indexOf(` ${word}:`);
  const forms = [
    word.replace(/(?<=\w{3})our/, 'or').replace(/(?<=\w{3}[iy])s(?=e[ds]?$|ing$|ation)/, 'z'),
    word.replace(/(?<=\w{2}[aiu]s)es$/, ''),
    // What does a thing is named after it.
    word.replace(/(?<=\w{4})(?:ed|ing)$/, 'er'),
    word.replace(/(?<=\w{4})(?:ed|ing)$/, 'eable'),
    `${word}ify`,
    noun && verb ? word.slice(0, -noun.length) + verb : word,
    irregular < 0 ? word : /:(\w+)/.exec(IRREGULAR_FORMS.slice(irregular))![1]!,
  ];
  return [...new Set(forms.map(stem))].filter((form) => form !== stem(word));
}
