import { expect, test } from 'vitest';
import { decodeBodies, decodeSurface, encodeBodies, encodeSurface, StoredRelays } from './codec.ts';
import { builtin, call, type Expr, member, name, parameter } from './expr.ts';
import { FactsBuilder } from './facts-builder.ts';
import { literal } from './forms.ts';
import { relaysByOwner } from './relays.ts';

const withoutNotes = (value: unknown): string =>
  JSON.stringify(value, (key, part) => (key === 'note' ? undefined : part));
const bodiesOf = ({ references, declarations }: FactsBuilder): Uint8Array =>
  encodeBodies({ references, declarationLines: declarations });

function sample(): FactsBuilder {
  const facts = new FactsBuilder(900);
  const parameters = [{ name: 'path', type: builtin('str'), arity: 'rest' as const }];
  const outer = facts.declare({ name: 'get', kind: 'function', parent: 0, startLine: 700, endLine: 800, parameters });
  const inner = facts.declare({ name: '发送', kind: 'function', parent: outer, line: 9, startLine: 5, endLine: 20 });
  facts.call(inner, 750, call(name('send', inner), [parameter(outer, 0), parameter(inner, 300)]), 760);
  facts.returns(outer, 701, literal(builtin('str'), '/users', 701));
  facts.send(0, 3, name('bus', 0), 'saved');
  return facts;
}

test('facts decode as they were, but for the lines of a surface', () => {
  const facts = sample();
  const lineless = facts.declarations.map((declared) => ({ ...declared, line: 0, startLine: 0, endLine: 0 }));
  expect(withoutNotes(decodeSurface(encodeSurface(facts.declarations)))).toBe(withoutNotes(lineless));
  const { references, declarationLines } = decodeBodies(bodiesOf(facts));
  expect(withoutNotes(references)).toBe(withoutNotes(facts.references));
  expect(facts.declarations).toMatchObject(declarationLines);
});

test('encoding the same expressions again gives the same bytes', () => {
  const facts = sample();
  expect(bodiesOf(facts)).toEqual(bodiesOf(facts));
});

test('equal expressions become one, but equal calls stay apart', () => {
  const facts = new FactsBuilder(2);
  for (const line of [1, 2]) facts.call(0, line, call(name('Router', 0)));
  const [first, second] = decodeBodies(bodiesOf(facts)).references.map(({ expr }) => expr);
  expect(first).not.toBe(second);
  expect(first!.operands[0]).toBe(second!.operands[0]);
});

test('the stored relays are those of the references', () => {
  const facts = sample();
  const [stored, expected] = [new StoredRelays(bodiesOf(facts)), relaysByOwner(facts.references)];
  expect(expected.size).toBe(2);
  for (const owner of facts.declarations.keys()) {
    const relays = (expected.get(owner) ?? []).map(({ kind, expr }) => ({ kind, expr }));
    expect(withoutNotes(stored.of(owner))).toBe(withoutNotes(relays));
  }
});

test('a relay at the end of a very long chain is decoded', () => {
  const facts = new FactsBuilder(1);
  let chain: Expr = name('start', 0);
  for (let i = 0; i < 30_000; i++) facts.call(0, 1, (chain = call(member(chain, 'next'))));
  facts.returns(0, 1, chain);
  expect(new StoredRelays(bodiesOf(facts)).of(0)[0]!.expr.operands[0]!.text).toBe('next');
});
