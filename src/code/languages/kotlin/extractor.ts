import { Flag } from '../../facts/declaration.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { declareImport, declarePackage, dropNeedlessSignatures } from '../jvm/file-facts.ts';
import { JvmFlag, Marker } from '../jvm/vocabulary.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readMembers } from './classes.ts';
import { annotationsOf, jvmNameIn } from './modifiers.ts';
import { respelled } from './respell.ts';
import { nameOf } from './types.ts';

function pathIn(header: SyntaxNode | undefined): string {
  return header?.child('identifier')?.children.map(nameOf).join('.') ?? '';
}

function readImport(node: SyntaxNode, facts: FactsBuilder): void {
  const path = pathIn(node);
  const alias = node.child('import_alias')?.children[0];
  const name = alias ? nameOf(alias) : path.slice(path.lastIndexOf('.') + 1);
  if (path !== '') declareImport(facts, node.child('wildcard_import') ? Marker.StarImport : name, path, node.line);
}

/** The class through which Java calls a file's functions. */
function facadeName(path: string, root: SyntaxNode): string {
  const stem = path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  return jvmNameIn(annotationsOf(root)) ?? `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}

function declareFacade(facts: FactsBuilder, name: string, namespace: string): void {
  const flags = Flag.Hidden | JvmFlag.Facade;
  facts.declare({ name, kind: 'class', parent: 0, flags, namespace, startLine: 1, endLine: 1 });
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('kotlin');
  return (path, text, facts) => {
    const root = parser.parse(respelled(text));
    const header = root.child('package_header');
    const packageName = pathIn(header);
    if (header) declarePackage(facts, packageName, header.line);
    const imports = root.childrenOfType('import_list').flatMap((list) => list.children);
    for (const node of imports) readImport(node, facts);
    const file = { packageName };
    readMembers(root, { facts, file, owner: 0, type: 0, scope: new Scope(), receivers: [] });
    declareFacade(facts, facadeName(path, root), packageName);
    dropNeedlessSignatures(facts);
  };
}
