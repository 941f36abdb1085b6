import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

/** Two classes share each method's name, so only types can tell them apart. */
const PETS = `export class Cat { speak() {} static adopt() { return new Cat(); } }
export class Dog { speak() {} }
export function speak() {}
`;

async function speakers(code, extension = 'ts') {
  const graph = await indexed({
    'pets.ts': PETS,
    [`main.${extension}`]: `import { Cat, Dog, speak } from './pets';\n${code}`,
  });
  return graph.callees('main').filter((key) => key.endsWith('speak'));
}

describe('a receiver is typed', () => {
  test.each([
    ['by an inferred result', 'const get = async () => Cat.adopt();\nasync function main() { (await get()).speak(); }'],
    [
      'by a generic result',
      'function first<T>(all: T[]): T { return all[0]; }\nfunction main(cats: Cat[]) { first(cats).speak(); }',
    ],
    [
      'by what a conditional type infers from a parameter',
      'type Merged<U> = (U extends any ? (k: U) => void : never) extends (k: infer I) => void ? I : never;\nfunction main(pet: Merged<Cat>) { pet.speak(); }',
    ],
    [
      'by what it infers from a result, an item and a property',
      'type Pet = (() => [Dog, { all: Cat[] }]) extends () => [any, { all: (infer P)[] }] ? P : never;\nfunction main(pet: Pet) { pet.speak(); }',
    ],
    [
      'through a mapped type that nests itself',
      'type Chain<P> = P extends `${infer A}/${infer B}` ? { [K in A]: Chain<B> } : { [K in P]: () => Cat };\nfunction main(api: Chain<"a/b">) { api.a.b().speak(); }',
    ],
    ['by a bound', 'function main<T extends Cat>(cat: T) { cat.speak(); }'],
    ['by a generic base', 'class Box<T> { item!: T }\nclass Basket extends Box<Cat> { main() { this.item.speak(); } }'],
    ['by a parameter property', 'class Home { constructor(private pet: Cat) {} main() { this.pet.speak(); } }'],
    ['by a getter', 'class Home { get pet() { return new Cat(); } main() { this.pet.speak(); } }'],
    ['by destructuring', 'function main({ pets: [, pet] }: { pets: [Dog, Cat] }) { pet.speak(); }'],
    ['by a later assignment', 'function main() { let pet; pet = new Cat(); pet.speak(); }'],
    [
      'by a constant that follows the closure',
      'function outer() { function main() { pet.speak(); } const pet = new Cat(); }',
    ],
    [
      'in a callback of an array',
      'function main(dogs: Dog[]) { dogs.map(() => new Cat()).forEach((pet) => pet.speak()); }',
    ],
    ['in a loop over a map', 'function main(pets: Map<Dog, Cat>) { for (const [, pet] of pets) pet.speak(); }'],
    [
      'in a callback of the project',
      'function each(visit: (cat: Cat) => void) {}\nfunction main() { each((pet) => pet.speak()); }',
    ],
    ['by the type of its variable', 'type Visit = (cat: Cat) => void;\nconst main: Visit = (pet) => pet.speak();'],
    [
      'through Promise.all',
      'async function main(a: Promise<Dog>, b: Promise<Cat>) { (await Promise.all([a, b]))[1].speak(); }',
    ],
    [
      'through a table',
      'function main(pets: Record<string, Cat>) { Object.values(pets)[0].speak(); pets.tom.speak(); }',
    ],
    [
      'through utility types',
      "interface Home { pet?: Cat }\nfunction main(pet: NonNullable<Readonly<Home>['pet']>) { pet.speak(); }",
    ],
    [
      'through ReturnType',
      'const get = async () => new Cat();\nfunction main(pet: Awaited<ReturnType<typeof get>>) { pet.speak(); }',
    ],
    ['through InstanceType', 'function main(pet: InstanceType<typeof Cat>) { pet.speak(); }'],
    [
      'through a replaced property',
      "function main(home: Omit<{ pet: Dog }, 'pet'> & { pet: Cat }) { home.pet.speak(); }",
    ],
    [
      'through a mapped type',
      'type Open<T> = { -readonly [K in keyof T]: T[K] };\nfunction main(pet: Open<Cat>) { pet.speak(); }',
    ],
    [
      'by merged interfaces',
      'interface Home { a: Dog }\ninterface Home { b: Cat }\nfunction main(home: Home) { home.b.speak(); }',
    ],
    ['by instanceof', 'function main(pet: Cat | Dog) { if (pet instanceof Cat) pet.speak(); }'],
    ['by an early return', 'function main(pet: unknown) { if (!(pet instanceof Cat)) return; pet.speak(); }'],
    [
      'by its own iterator',
      'class Litter { *[Symbol.iterator]() { yield new Cat(); } }\nfunction main() { for (const pet of new Litter()) pet.speak(); }',
    ],
    [
      'through React’s hooks',
      `import React, { useContext } from 'react';
      const Pet = React.createContext<Cat | null>(null);
      function main() { React.useRef(useContext(Pet)).current?.speak(); }`,
    ],
  ])('%s', async (_, code) => {
    expect(await speakers(code)).toEqual(['pets.ts#Cat.speak']);
  });

  test.each([
    ['by @param', '/** @param {Cat} pet */\nexport function main(pet) { pet.speak(); }'],
    ['by @returns', '/** @returns {Array.<Cat>} */\nfunction all() {}\nfunction main() { all()[0].speak(); }'],
    [
      'by @typedef',
      "/** @typedef {import('./pets').Cat} Pet */\nfunction main() { /** @type {?Pet} */ const pet = load(); pet.speak(); }",
    ],
    ['by an assignment to this', 'class Home { main() { this.pet.speak(); } constructor() { this.pet = new Cat(); } }'],
  ])('in JavaScript %s', async (_, code) => {
    expect(await speakers(code, 'js')).toEqual(['pets.ts#Cat.speak']);
  });
});

describe('there is no edge', () => {
  test.each([
    ['from a parameter', 'function main({ speak }) { speak(); }'],
    ['from a hoisted variable', 'function main() { const later = () => speak(); if (x) {} var speak = load(); }'],
    ['from a caught error', 'function main() { try {} catch (speak) { speak(); } }'],
    ['from a parameter that is only like the function', 'function main(say: typeof speak) { say(); }'],
    ['from a parameter’s default', 'function main(say = speak) { say(); }'],
    ['on a library’s object', "import { parrot } from 'birds';\nfunction main() { parrot().speak(); }"],
    ['on an untyped receiver', 'function main(pet) { pet.speak(); }'],
  ])('%s', async (_, code) => {
    expect(await speakers(code)).toEqual([]);
  });

  test('to a function that is nested in another callback', async () => {
    const graph = await indexed({ 'a.ts': 'run(() => { function step() {} });\nexport function main() { step(); }' });
    expect(graph.callees('main')).toEqual([]);
  });
});

test('shadowing ends with its block', async () => {
  expect(await speakers('function main() { { const speak = 1; } speak(); }')).toEqual(['pets.ts#speak']);
});

test('call, apply and bind lead to the function', async () => {
  const graph = await indexed({
    'a.ts': 'function a() {}\nfunction b() {}\nfunction main() { a.call(null); const bound = b.bind(null); bound(); }',
  });
  expect(graph.callees('main')).toEqual(['a.ts#a', 'a.ts#b']);
});

test('a call of what a factory made ends at its variable, which owns the callback', async () => {
  const graph = await indexed({
    'a.ts': `import { debounce } from 'timing';
      function write() {}
      const save = debounce(() => write());
      function main() { save(); }`,
  });
  expect(graph.callees('main')).toEqual(['a.ts#save']);
  expect(graph.callees('save')).toEqual(['a.ts#write']);
});

test('a project’s own memo is not React’s', async () => {
  const graph = await indexed({
    'a.ts':
      'function memo(load) { return { read() {} }; }\nfunction main() { const input = memo(() => 1); input.read(); }',
  });
  expect(graph.callees('main')).toContain('a.ts#memo.read');
});

test('a namespace merges with its function', async () => {
  const graph = await indexed({
    'log.ts':
      'export function log() {}\nexport namespace log { export function warn() { tint(); } }\nexport namespace log { export function tint() {} }',
    'main.ts': "import { log } from './log';\nfunction main() { log(); log.warn(); }",
  });
  expect(graph.callees('main')).toEqual(['log.ts#log', 'log.ts#log.warn']);
  expect(graph.callees('warn')).toEqual(['log.ts#log.tint']);
});

test('prototypes make classes that inherit', async () => {
  const graph = await indexed({
    'shapes.js': `const util = require('util');
      function Pen() {}
      Pen.prototype = { stroke: function () {} };
      function Shape() { this.pen = new Pen(); }
      Shape.prototype.outline = function () { this.pen.stroke(); };
      Shape.unit = function () { return new Square(); };
      function Square() {}
      util.inherits(Square, Shape);
      function main() { Shape.unit().outline(); }`,
  });
  expect(graph.callees('main')).toEqual(['shapes.js#Shape.outline', 'shapes.js#Shape.unit']);
  expect(graph.callees('outline')).toEqual(['shapes.js#Pen.stroke']);
});

test('functions that are added to an object are its methods', async () => {
  const graph = await indexed({
    'app.js':
      'var app = exports = module.exports = {};\napp.init = function () { this.configure(); };\napp.configure = function () {};',
    'main.js': "const app = require('./app');\nfunction main() { app.init(); }",
  });
  expect(graph.callees('init')).toEqual(['app.js#app.configure']);
  expect(graph.callees('main')).toEqual(['app.js#app.init']);
});

test('JSX calls components of every kind', async () => {
  const graph = await indexed({
    'parts.tsx': `import React from 'react';
      export class Clock extends React.Component { render() { return null; } }
      function Item() { return <li />; }
      export const Menu = () => <ul />;
      Menu.Item = Item;
      function Card() { return <p />; }
      export default React.memo(Card);`,
    'lazy.tsx': 'export default function Chart() { return <svg />; }',
    'page.tsx': `import { lazy } from 'react';
      import Card, { Clock, Menu } from './parts';
      const LazyChart = lazy(() => import('./lazy'));
      const Page = () => <Card><Clock /><Menu.Item /><LazyChart /></Card>;`,
  });
  expect(graph.callees('Page')).toEqual([
    'page.tsx#LazyChart',
    'parts.tsx#Card',
    'parts.tsx#Clock',
    'parts.tsx#Clock.render',
    'parts.tsx#Item',
  ]);
  expect(graph.reaches('Page', 'Chart')).toBe(true);
});
