import { Place, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import { Marker } from '../jvm/conventions.ts';
import { declareImport, declarePackage, dropNeedlessSignatures } from '../jvm/file-facts.ts';
import { withLibraryForm } from '../jvm/library-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { flagsOf, MEMBERS, TYPE_DECLARATIONS } from './declarations.ts';
import { EXPRESSIONS } from './expressions.ts';
import { STATEMENTS } from './statements.ts';
import { type Java, TYPES } from './types.ts';

const SYNTAX: Syntax<Java> = {
  node: byType([EXPRESSIONS, STATEMENTS, TYPE_DECLARATIONS], children),
  member: byType([MEMBERS], (node, place) => place.inBlock().read(node)),
  type: byType([TYPES]),
  flagsOf,
  namespaceOf: ({ parent }, { state }) => (parent === 0 ? state.packageName : undefined),
  annotationsOf: (node) => node.child('modifiers')?.children,
  typeParametersOf: (node) =>
    node.field('type_parameters')?.children.map((parameter) => ({
      name: parameter.child('type_identifier')?.text ?? '',
      bounds: parameter.child('type_bound')?.children ?? [],
    })),
  isLate: ({ type }) => type === 'lambda_expression',
  withLibraryForm,
  isWorthStoring: ({ op }, node) => op === 'lambda' || op === 'parameter' || node.type === 'method_reference',
};

function pathIn(header: SyntaxNode | undefined): string {
  return (header?.child('scoped_identifier') ?? header?.child('identifier'))?.text.replaceAll(/\s/g, '') ?? '';
}

export const loadExtractor = extractorFor('java', (source, parser) => {
  const { facts, text } = source;
  const root = parser.parse(text);
  const header = root.child('package_declaration');
  const packageName = pathIn(header);
  if (header) declarePackage(facts, packageName, header.line);
  for (const node of root.childrenOfType('import_declaration')) {
    declareImport(facts, pathIn(node), node.line, node.child('asterisk') && Marker.StarImport);
  }
  Place.top(SYNTAX, source, { packageName, usesLombok: text.includes('lombok.') }).readMembers(root);
  dropNeedlessSignatures(facts);
});
