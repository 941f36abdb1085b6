import { LIBRARY_FUNCTIONS, LIBRARY_TYPES } from '../../../frameworks/layouts/javascript-types.ts';
import type { BuiltinTable } from '../../../linker/builtins.ts';

const ITERATION = [
  'forEach((T, ?, Self) => ?)',
  'some|every|findIndex|findLastIndex((T) => ?): boolean',
  'find|findLast((T) => ?): T',
  'filter((T) => ?): Array<T>',
  'map<U>((T) => U): Array<U>',
  'flatMap<U>((T) => Iterable<U>): Array<U>',
  'reduce|reduceRight<U>((U, T) => U, U): U',
];

/** Listed so that a call on an untyped receiver isn't taken for the project's only method of that name. */
const PLATFORM_METHODS = [
  'toString|toJSON|valueOf|hasOwnProperty|toFixed|toISOString|getTime|toLocaleString',
  'indexOf|lastIndexOf|startsWith|endsWith|toLowerCase|toUpperCase|charAt|charCodeAt|padStart|padEnd|replaceAll|matchAll',
  'addEventListener|removeEventListener|dispatchEvent|preventDefault|stopPropagation|postMessage',
  'addListener|removeListener|removeAllListeners|setTimeout|setState|forceUpdate',
  'getAttribute|setAttribute|removeAttribute|hasAttribute|appendChild|removeChild|insertBefore|replaceChild|cloneNode',
  'querySelector|querySelectorAll|getElementById|createElement|getBoundingClientRect|getContext|scrollTo|scrollIntoView',
  'getItem|setItem|removeItem|getAll|getData|setData|arrayBuffer|formData|getReader|getWriter|pipeTo|releaseLock',
  'setHeader|getHeader|removeHeader|writeHead|readFile|writeFile|isDirectory|isFile|moveTo|lineTo|measureText',
];

export const builtins: BuiltinTable = {
  '': ['window|globalThis|self: Window', 'structuredClone<T>(T): T', ...LIBRARY_FUNCTIONS],
  Window: PLATFORM_METHODS.map((names) => `${names}()`),
  'Iterable|AsyncIterable<T>': ['[element]: T'],
  'Iterator|IterableIterator|Generator|AsyncIterator|AsyncIterableIterator|AsyncGenerator<T>: Iterable<T>': [
    'next(): IteratorResult<T>',
    'toArray(): Array<T>',
    ...ITERATION,
  ],
  'IteratorResult<T>': ['value: T'],
  'Array|ReadonlyArray|ArrayLike<T>: Iterable<T>': [
    '[element]|[index]: T',
    'at|pop|shift(): T',
    'push|unshift(T): number',
    'slice|splice|concat|reverse|toReversed|toSpliced|with|fill(): Array<T>',
    'sort|toSorted((T, T) => ?): Array<T>',
    'values(): Iterator<T>',
    'entries(): Iterator<[number, T]>',
    'from(Iterable<T>): Array<T>',
    'from<U>(Iterable<T>, (T) => U): Array<U>',
    ...ITERATION,
  ],
  'Set|ReadonlySet|WeakSet<T>: Iterable<T>': [
    'constructor(Iterable<T>)',
    'add(T): Self',
    'forEach((T) => ?)',
    'keys|values(): Iterator<T>',
  ],
  'Map|ReadonlyMap|WeakMap<K, V>: Iterable<[K, V]>': [
    'constructor(Iterable<[K, V]>)',
    'get(K): V',
    'set(K, V): Self',
    'forEach((V, K) => ?)',
    'keys(): Iterator<K>',
    'values(): Iterator<V>',
    'entries(): Iterator<[K, V]>',
  ],
  'Record<K, V>': ['[index]: V'],
  'Promise|PromiseLike<T>': ['[unwrap]: T', 'then<U>((T) => U): Promise<U>', 'catch|finally(?): Promise<T>'],
  'WeakRef<T>': ['constructor(T)', 'deref(): T'],
  'Proxy<T>: T': ['constructor(T)'],
  ...LIBRARY_TYPES,
};
