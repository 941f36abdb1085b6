import { type Expr, name, Space } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { read } from './expressions.ts';
import { NameTable } from './names.ts';

function importedSpace(node: SyntaxNode): Space | undefined {
  if (node.has('function')) return Space.Call;
  return node.has('const') ? Space.Value : undefined;
}

function readUse({ facts, names }: Context, node: SyntaxNode): void {
  const prefix = node.child('namespace_name');
  const clauses = (node.field('body') ?? node).childrenOfType('namespace_use_clause');
  for (const clause of clauses) {
    // In `use function a, b;` the grammar gives the keyword to the first clause alone.
    const space = importedSpace(node) ?? importedSpace(prefix ? clause : clauses[0]!) ?? Space.Type;
    const fullName = `${prefix?.text ?? ''}\\${clause.children[0]?.text ?? ''}`.replace(/^\\+/, '');
    names.import(space, clause.field('alias')?.text ?? fullName.split('\\').at(-1)!, fullName);
    facts.requires(fullName);
    facts.import(clause.line, name(fullName, 0, space));
  }
}

function readTopLevel(outer: Context, block: SyntaxNode): void {
  let context = outer;
  for (const node of block.children) {
    if (node.type === 'namespace_definition') {
      context = { ...context, names: new NameTable(node.field('name')?.text ?? '') };
      const body = node.field('body');
      if (body) readTopLevel(context, body);
    } else if (node.type === 'namespace_use_declaration') readUse(context, node);
    else read(context, node);
  }
}

/** A template passes `statements`, and is given the value of each by its offset. */
export function readProgram(facts: FactsBuilder, text: string, root: SyntaxNode, statements?: Map<number, Expr>): void {
  const scopes = { names: new NameTable(''), locals: new Scope(), templates: new Scope() };
  const place = { owner: 0, enclosing: undefined, returned: [], isInClosure: false };
  readTopLevel({ facts, text, statements, ...place, ...scopes }, root);
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('php');
  return (_path, text, facts) => readProgram(facts, text, parser.parse(text));
}
