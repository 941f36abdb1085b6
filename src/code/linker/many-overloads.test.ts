import { expect, test } from 'vitest';
import { indexed } from '../../../test/support/indexed.ts';

const each = (line: (i: number) => string): string => Array.from({ length: 100 }, (_, i) => line(i)).join('\n');

test('among very many overloads, a call and an override find theirs', async () => {
  const graph = await indexed({
    'Visitor.java': `${each((i) => `class N${i} { void accept(Visitor visitor) { visitor.visit(this); } }`)}
      class Leaf extends N70 { void enter(Visitor visitor) { visitor.visit(this); } }
      interface Visitor { ${each((i) => `void visit(N${i} node);`)} }
      class Printer implements Visitor { ${each((i) => `public void visit(N${i} node) {}`)} }`,
  });
  expect(graph.callees('N80.accept')).toEqual(['Visitor.java#Visitor.visit(N80)']);
  expect(graph.callees('Leaf.enter')).toEqual(['Visitor.java#Visitor.visit(N70)']);
  expect(graph.dispatches('Visitor.java#Visitor.visit(N90)')).toEqual(['Visitor.java#Printer.visit(N90) (implements)']);
});
