import { expect, test } from 'vitest';
import { indexed } from '../../../../../test/support/indexed.ts';

const MIXINS = `import { dedupe } from 'library';
export class Chair { sit() {} }
export class Decoy { sit() {} glow() {} }
export function Glowing<B extends new () => object>(base: B) { return class extends base { glow() {} }; }
export function Typed<B>(base: B): B & (new () => object) { class Lit extends base { glow() {} } return Lit; }
export const Plain = (base) => class extends base {};
export const Wrapped = dedupe((base) => class extends base { glow() {} });
export const Both = (base) => Plain(Glowing(base));
export const Made = Glowing(Chair);
export function Listing(item) { return class { glow() {} }; }`;

async function methodsCalled(code) {
  const imports = `import { Chair, Glowing, Typed, Plain, Wrapped, Both, Made, Listing } from './mixins';\nimport { Partial } from 'library';`;
  const graph = await indexed({ 'mixins.ts': MIXINS, 'main.ts': `${imports}\n${code}` });
  return graph
    .callees('run')
    .filter((key) => /sit|glow/.test(key))
    .map((key) => key.split('#')[1]);
}

test.each([
  ['Glowing(Chair)', ['Chair.sit', 'Glowing.(anonymous).glow']],
  ['Plain(Glowing(Chair))', ['Chair.sit', 'Glowing.(anonymous).glow']],
  ['Both(Chair)', ['Chair.sit', 'Glowing.(anonymous).glow']],
  ['Made', ['Chair.sit', 'Glowing.(anonymous).glow']],
  ['Typed(Chair)', ['Chair.sit', 'Typed.Lit.glow']],
  ['Wrapped(Chair)', ['Chair.sit', 'Wrapped.(anonymous).glow']],
  ['Partial(Chair)', ['Chair.sit']],
  ['Listing(Chair)', ['Listing.(anonymous).glow']],
])('a class that extends %s has %j', async (base, methods) => {
  expect(await methodsCalled(`class Lamp extends ${base} { run() { this.sit(); this.glow(); } }`)).toEqual(methods);
});

test('an instance of a mixin’s result has the members of its base', async () => {
  expect(await methodsCalled('function run() { new Made().sit(); }')).toEqual(['Chair.sit']);
});
