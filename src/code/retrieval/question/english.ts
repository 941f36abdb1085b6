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
`);

/** Words that code writes in a shorter form. Each line's words stand for each other. */
const SHORT_FORMS = `
  address addr | allocate alloc | application app | argument arg | asynchronous async | attribute attr
  authentication authenticate auth | authorization auth | buffer buf | button btn | calculate calc | callback cb
  certificate cert | channel chan | character char | command cmd | compare cmp | configuration configure config conf cfg
  connection conn | context ctx | coordinate coord | database db | dependency dep | descriptor fd | destination dest dst
  dictionary dict | directory folder dir | document doc | element elem | environment env | error err | exception exc
  execute exec | expression expr | extension ext | format fmt | identifier id | image img | index idx | information info
  initialize initialise init | iterate iterator iterating iter | language lang | length len | library lib | maximum max
  memory mem | message msg | minimum min | navigation nav | number num | object obj | option opt | package pkg
  parameter param | password passwd pwd | pointer ptr | position pos | previous prev | property prop | reference ref
  regex regexp | repository repo | request req | response resp res | runtime rt | source src | specification spec
  statement stmt | statistics stats | string str | synchronize sync | temporary temp tmp | transaction txn tx
  utility util | variable var | throw thrown raise | delete remove | login signin | logout signout
`;

/** Nouns whose stems differ from their verbs': `composition` and `compose`, `verification` and `verify`. */
export const NOUN_ENDINGS: readonly (readonly [noun: string, verb: string])[] = [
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

export const SHORT_FORM_GROUPS: readonly (readonly string[])[] = SHORT_FORMS.trim()
  .split(/\s*[|\n]\s*/)
  .map((group) => group.split(' '));
