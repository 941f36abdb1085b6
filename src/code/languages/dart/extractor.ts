import { Flag } from '../../facts/declaration.ts';
import { moduleAt, named, tuple, UNKNOWN } from '../../facts/expr.ts';
import { parentOf } from '../../files/paths.ts';
import { joinPath } from '../../linker/project-paths.ts';
import { type Handler, Place, type Syntax } from '../frame/place.ts';
import { children, members } from '../frame/statements.ts';
import { byType, extractorFor, type Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { flagsOf, INITIALISERS, MEMBERS } from './declarations.ts';
import { EXPRESSIONS, rootOf } from './expressions.ts';
import { Directive } from './libraries.ts';
import { LITERALS } from './literals.ts';
import { regroup, signatureOf } from './regroup.ts';
import { assume, PATTERNS, STATEMENTS } from './statements.ts';
import { type Dart, isType, TYPES } from './types.ts';

/** A conditional import has a URI for each platform, and all of them count. */
function urisIn(node: SyntaxNode): string[] {
  return node.type === 'uri' ? [node.text.replace(/^r?['"]+|['"]+$/g, '')] : node.children.flatMap(urisIn);
}

/** It is kept as a hidden alias of the module, followed by the names that it shows or hides. */
function directive(kind: string): Handler<Dart> {
  return (node, place) => {
    const { facts, source } = place;
    const prefix = node.after('as')?.text;
    const names = node
      .childrenOfType('combinator')
      .flatMap((list) => list.children.map(({ text }) => named(`${list.tokens[0]} ${text}`, UNKNOWN)));
    for (const uri of urisIn(node)) {
      const type = prefix ? moduleAt(uri) : tuple([moduleAt(uri), ...names]);
      place.declare(node, prefix ?? kind, 'alias', { flags: Flag.Hidden, type });
      // A part may name its library by a name alone, so the library says whose it is.
      if (kind === Directive.Part)
        place.declare(node, joinPath(parentOf(source.path), uri), 'alias', { namespace: Directive.Part });
      facts.import(node.line, moduleAt(uri));
      facts.requires(uri);
    }
  };
}

const DIRECTIVES: Table<Dart> = {
  'import_or_export|library_import': members,
  import_specification: directive(Directive.Import),
  library_export: directive(Directive.Export),
  part_directive: directive(Directive.Part),
};

const SYNTAX: Syntax<Dart> = {
  node: byType([EXPRESSIONS, LITERALS, STATEMENTS, INITIALISERS], children),
  member: byType([MEMBERS, DIRECTIVES]),
  type: byType([TYPES]),
  pattern: byType([PATTERNS]),
  nameOf: ({ type, text }) =>
    type === 'operator_signature' ? `operator${/operator\s*([^\s(]*)/.exec(text)?.[1]}` : text,
  flagsOf,
  namespaceOf: ({ parent }) => (parent === 0 ? '' : undefined),
  annotationsOf: (node) => node.childrenOfType('annotation'),
  typeParametersOf: (node) =>
    (node.child('type_parameters') ?? signatureOf(node)?.child('type_parameters'))?.children.map((parameter) => ({
      name: parameter.child('type')?.text ?? '',
      bounds: parameter.child('type_bound')?.children.filter(isType) ?? [],
    })),
  argumentOf: (node) => ({
    keyword: node.child('label')?.children[0]?.text,
    value: /^(?:(?:named_)?argument|record_field)$/.test(node.type) ? node.children.at(-1) : node,
  }),
  isLate: (value) => value.type === 'function_expression' || rootOf(value).type === 'dot_shorthand',
  assume,
};

export const loadExtractor = extractorFor('dart', (source, parser) => {
  Place.top(SYNTAX, source, { cascaded: UNKNOWN }).readMembers(regroup(parser.parse(source.text)));
  // A name is private to its library if it starts with `_`.
  for (const declaration of source.facts.declarations.slice(1)) {
    const isLocal = ['function', 'method'].includes(source.facts.at(declaration.parent).kind);
    if (!isLocal && !declaration.name.startsWith('_')) declaration.flags |= Flag.Exported;
  }
});
