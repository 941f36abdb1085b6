import { UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { declareImport, declarePackage, dropNeedlessSignatures } from '../jvm/file-facts.ts';
import { Marker } from '../jvm/vocabulary.ts';
import type { Extractor } from '../language.ts';
import { Scope } from '../frame/scope.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readMembers } from './declarations.ts';

function pathIn(header: SyntaxNode | undefined): string {
  return (header?.child('scoped_identifier') ?? header?.child('identifier'))?.text.replaceAll(/\s/g, '') ?? '';
}

function readImport(node: SyntaxNode, facts: FactsBuilder): void {
  const path = pathIn(node);
  const name = node.child('asterisk') ? Marker.StarImport : path.slice(path.lastIndexOf('.') + 1);
  if (path !== '') declareImport(facts, name, path, node.line);
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('java');
  return (_path, text, facts) => {
    const root = parser.parse(text);
    const header = root.child('package_declaration');
    const packageName = pathIn(header);
    if (header) declarePackage(facts, packageName, header.line);
    for (const node of root.childrenOfType('import_declaration')) readImport(node, facts);
    const file = { packageName, usesLombok: text.includes('lombok.') };
    readMembers(root, { facts, file, owner: 0, type: 0, scope: new Scope(), returns: UNKNOWN, results: undefined });
    dropNeedlessSignatures(facts);
  };
}
