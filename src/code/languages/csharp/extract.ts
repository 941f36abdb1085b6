import { Flag, qualify } from '../../facts/declaration.ts';
import { moduleAt, special, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { parseConditional } from '../frame/conditional-compilation.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { spanOf, type SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { readDeclaration } from './declarations.ts';
import { typeName } from './types.ts';
import { Published, Special, Using } from './vocabulary.ts';

const dottedName = (node: SyntaxNode | undefined): string => node?.text.replaceAll(/\s|global::/g, '') ?? '';

function readUsing(context: Context, node: SyntaxNode): void {
  const { facts, owner } = context;
  const target = node.children.at(-1);
  if (!target) return;
  const alias = node.has('=') ? node.field('name')?.text : undefined;
  const name = alias ?? (node.has('static') ? Using.Static : Using.Namespace);
  const type =
    name === Using.Namespace
      ? moduleAt(dottedName(target))
      : special(Special.UsingTarget, [typeName(context, target)], owner);
  const namespace = node.has('global') ? Published.GlobalUsings : undefined;
  facts.declare({ ...spanOf(node), name, kind: 'alias', parent: owner, type, namespace });
  facts.requires(dottedName(target));
  if (name !== Using.Namespace) facts.import(node.line, type);
}

/** A namespace block is a hidden declaration with no name, which keeps it out of its types' keys. */
function enterNamespace(context: Context, node: SyntaxNode): Context {
  const { facts, owner: parent } = context;
  const hidden = { ...spanOf(node), kind: 'namespace', flags: Flag.Hidden } as const;
  let fullName = facts.at(parent).type.text;
  for (const segment of dottedName(node.field('name')).split('.')) {
    fullName = qualify(fullName, segment);
    facts.declare({ ...hidden, name: fullName, parent: 0, namespace: Published.Namespaces });
  }
  return { ...context, owner: facts.declare({ ...hidden, name: '', parent, type: moduleAt(fullName) }) };
}

function readNamespaceBody(outer: Context, body: SyntaxNode): void {
  let context = outer;
  for (const node of body.children) {
    switch (node.type) {
      case 'using_directive':
        readUsing(context, node);
        break;
      case 'file_scoped_namespace_declaration':
        context = enterNamespace(context, node);
        break;
      case 'namespace_declaration':
        readNamespaceBody(enterNamespace(context, node), node.field('body') ?? node);
        break;
      case 'ERROR':
        readNamespaceBody(context, node);
        break;
      default:
        readDeclaration(context, node);
    }
  }
}

/** Returns the context of the file's top level. */
export function readCompilationUnit(facts: FactsBuilder, root: SyntaxNode): Context {
  const scopes = { locals: new Scope(), typeParameters: new Scope() };
  const context = { facts, owner: 0, type: 0, self: UNKNOWN, returnType: UNKNOWN, ...scopes };
  readNamespaceBody(context, root);
  return context;
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('c_sharp');
  return (_path, text, facts) => void readCompilationUnit(facts, parseConditional(parser, text));
}
