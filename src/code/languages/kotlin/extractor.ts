import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { Place, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import { JvmFlag, Marker } from '../jvm/conventions.ts';
import { declareImport, declarePackage, dropNeedlessSignatures } from '../jvm/file-facts.ts';
import { withLibraryForm } from '../jvm/library-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { argumentOf, CALLS, shapeOf } from './calls.ts';
import { DECLARATIONS, MEMBERS } from './declarations.ts';
import { EXPRESSIONS } from './expressions.ts';
import { annotationsOf, jvmNameOf, visibilityOf } from './modifiers.ts';
import { type Kotlin, nameOf, typeIn, TYPES } from './names.ts';
import { respelled } from './respell.ts';
import { assume, PATTERNS, STATEMENTS } from './statements.ts';

const SYNTAX: Syntax<Kotlin> = {
  node: byType([EXPRESSIONS, CALLS, STATEMENTS, DECLARATIONS], children),
  member: byType([MEMBERS], (node, place) => (place.state.constructing ?? place).inBlock().read(node)),
  type: byType([TYPES]),
  pattern: byType([PATTERNS]),
  nameOf,
  flagsOf: visibilityOf,
  namespaceOf: ({ parent, flags }, { state }) =>
    parent === 0 && !(flags & Flag.Private) ? state.packageName : undefined,
  annotationsOf,
  typeParametersOf: (node) =>
    node.child('type_parameters')?.children.map((parameter) => {
      const name = parameter.child('type_identifier')?.text ?? '';
      const constraints = node
        .child('type_constraints')
        ?.children.filter((each) => each.child('type_identifier')?.text === name);
      return { name, bounds: [parameter, ...(constraints ?? [])].flatMap((part) => typeIn(part) ?? []) };
    }),
  argumentOf,
  isLate: ({ type }) => type === 'lambda_literal',
  shapeOf,
  withLibraryForm,
  isWorthStoring: ({ op, position }) =>
    op === 'lambda' || op === 'parameter' || ((op === 'name' || op === 'member') && position === Space.Call),
  assume,
};

const pathIn = (header: SyntaxNode | undefined): string =>
  header?.child('identifier')?.children.map(nameOf).join('.') ?? '';

export const loadExtractor = extractorFor('kotlin', (source, parser) => {
  const { facts, path, text } = source;
  const root = parser.parse(respelled(text));
  const header = root.child('package_header');
  const packageName = pathIn(header);
  if (header) declarePackage(facts, packageName, header.line);
  for (const node of root.childrenOfType('import_list').flatMap((list) => list.children)) {
    const alias = node.child('import_alias')?.children[0];
    const name = node.child('wildcard_import') ? Marker.StarImport : alias && nameOf(alias);
    declareImport(facts, pathIn(node), node.line, name);
  }
  Place.top(SYNTAX, source, { packageName, receivers: [] }).readMembers(root);

  // Java calls a file's functions through a class that is named after it.
  const stem = path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.'));
  const name = jvmNameOf(root) ?? `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
  const flags = Flag.Hidden | JvmFlag.Facade;
  facts.declare({ name, kind: 'class', parent: 0, flags, namespace: packageName, startLine: 1, endLine: 1 });
  dropNeedlessSignatures(facts);
});
