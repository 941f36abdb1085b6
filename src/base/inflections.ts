/** The English plurals and changes of case by which libraries derive one name from another. */

const UNCOUNTABLE =
  /(?:^|_)(?:equipment|information|money|rice|species|series|fish|sheep|jeans|police|news|metadata|data|media)$/;

/** The ending of a singular, and that of its plural. The first that fits is taken. */
const ENDINGS: readonly (readonly [singular: string, plural: string])[] = [
  ['person', 'people'],
  ['child', 'children'],
  ['human', 'humans'],
  ['man', 'men'],
  ['datum', 'data'],
  ['medium', 'media'],
  ['quiz', 'quizzes'],
  ['index', 'indices'],
  ['matrix', 'matrices'],
  ['vertex', 'vertices'],
  ['analysis', 'analyses'],
  ['diagnosis', 'diagnoses'],
  ['status', 'statuses'],
  ['alias', 'aliases'],
  ['campus', 'campuses'],
  ['bonus', 'bonuses'],
  ['movie', 'movies'],
  ['cookie', 'cookies'],
  ['cache', 'caches'],
  ['shelf', 'shelves'],
  ['half', 'halves'],
  ['wolf', 'wolves'],
  ['life', 'lives'],
  ['wife', 'wives'],
  ['knife', 'knives'],
  ['hero', 'heroes'],
];

export function plural(word: string): string {
  if (UNCOUNTABLE.test(word)) return word;
  const ending = ENDINGS.find(([one]) => word.endsWith(one));
  if (ending) return word.slice(0, -ending[0].length) + ending[1];
  if (/(?:[^aeiou]|qu)y$/.test(word)) return `${word.slice(0, -1)}ies`;
  if (/(?:x|ch|sh|ss|bus)$/.test(word)) return `${word}es`;
  return word.endsWith('s') || ENDINGS.some(([, many]) => word.endsWith(many) && many !== 'men') ? word : `${word}s`;
}

export function singular(word: string): string {
  const ending = ENDINGS.find(([, many]) => word.endsWith(many));
  if (ending) return word.slice(0, -ending[1].length) + ending[0];
  if (UNCOUNTABLE.test(word) || ENDINGS.some(([one]) => word.endsWith(one))) return word;
  if (word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  return /(?:x|ch|sh|ss|bus)es$/.test(word) ? word.slice(0, -2) : word.replace(/(?<!s)s$/, '');
}

/** `APIToken` gives `api_token`. */
export function snakeCase(name: string): string {
  return name.replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '_').toLowerCase();
}

/** `api_token` and `api-token` give `ApiToken`. */
export function pascalCase(words: string): string {
  return words.replaceAll(/(?:^|[_-])(\w)/g, (_, letter: string) => letter.toUpperCase());
}
