import { Flag } from '../../facts/declaration.ts';
import { Place, type Syntax } from '../frame/place.ts';
import { children } from '../frame/statements.ts';
import { byType, extractorFor } from '../frame/tables.ts';
import { needsChosenTag } from './build-constraints.ts';
import { type Go, OPTIONAL_BUILD, packageMarker, packageNamespace } from './conventions.ts';
import { DECLARATIONS, TOP_LEVEL } from './declarations.ts';
import { EXPRESSIONS, isWorthStoring } from './expressions.ts';
import { withFormattedText } from './literals.ts';
import { STATEMENTS } from './statements.ts';
import { TYPES } from './types.ts';

const SYNTAX: Syntax<Go> = {
  node: byType([EXPRESSIONS, STATEMENTS, DECLARATIONS], children),
  member: byType([TOP_LEVEL, DECLARATIONS]),
  type: byType([TYPES]),
  namespaceOf: ({ parent }, { state }) => (parent === 0 ? state.namespace : undefined),
  withLibraryForm: withFormattedText,
  isWorthStoring,
};

export const loadExtractor = extractorFor('go', (source, parser) => {
  const { facts, path, text } = source;
  const root = parser.parse(text);
  const clause = root.child('package_clause');
  if (clause && needsChosenTag(text.slice(0, clause.start))) facts.at(0).flags |= OPTIONAL_BUILD;
  const packageName = clause?.children[0]?.text ?? '';
  const [name, namespace] = [packageMarker(packageName), packageNamespace(path, packageName)];
  facts.at(0).namespace = namespace;
  facts.declare({ name, kind: 'constant', parent: 0, flags: Flag.Hidden, namespace, startLine: 1, endLine: 1 });
  Place.top(SYNTAX, source, { namespace, imports: new Map(), extensions: new Map(), resultName: '' }).readMembers(root);
});
