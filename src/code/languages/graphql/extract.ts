import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import { call, type Expr, instance, member, name, Space, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import { type Definition, type Mention, readDocument, ROOT_TYPES, type Selection } from './document.ts';
import { Published } from './rules.ts';

/** What the models are shown. Each notation has a type's name and a field's, but an operation has just its own. */
const Notation = { Field: '<field>', Selection: '<selection>', Operation: '<operation>' } as const;

const KINDS = new Map<string, SymbolKind>([
  ['type', 'class'],
  ['input', 'class'],
  ['interface', 'interface'],
  ['enum', 'enum'],
  ['union', 'type'],
  ['scalar', 'type'],
]);
const BUILT_IN = new Set(['', 'String', 'Int', 'Float', 'Boolean', 'ID']);

const typeNamed = (text: string): Expr => name(text, 0, Space.Type);

function note(facts: FactsBuilder, from: number, line: number, notation: string, ...texts: string[]): void {
  facts.notation(
    from,
    line,
    call(
      name(notation, 0),
      texts.map((text) => literal(UNKNOWN, text, line)),
    ),
  );
}

function useTypes(facts: FactsBuilder, from: number, types: readonly Mention[]): void {
  for (const type of types) if (!BUILT_IN.has(type.name)) facts.use(from, type.line, typeNamed(type.name));
}

function declareType(facts: FactsBuilder, definition: Definition, kind: SymbolKind): void {
  const { name: typeName, line, startLine, endLine, types, members, keyword } = definition;
  const bases = kind === 'type' ? [] : types.map((type) => instance(typeNamed(type.name)));
  const flags = Flag.Exported;
  const parent = facts.declare({
    name: typeName,
    kind,
    parent: 0,
    flags,
    namespace: Published.Types,
    bases,
    line,
    startLine,
    endLine,
  });
  if (kind === 'type') useTypes(facts, parent, types);
  for (const field of members) {
    const type = field.types.length > 0 ? instance(typeNamed(field.types.at(-1)!.name)) : UNKNOWN;
    const span = { startLine: field.line, endLine: field.endLine };
    const index = facts.declare({
      name: field.name,
      kind: kind === 'enum' ? 'constant' : 'field',
      parent,
      flags,
      type,
      ...span,
    });
    useTypes(facts, index, field.types);
    if (keyword === 'type') note(facts, index, field.line, Notation.Field, typeName, field.name);
  }
}

/** `type` is a value of the type that the selections are made from. */
function readSelections(facts: FactsBuilder, from: number, selections: readonly Selection[], type: Expr): void {
  const typeName = type.op === 'instance' ? type.operands[0]!.text : '';
  for (const { kind, name: text, line, selections: inner } of selections) {
    if (kind === 'spread') {
      facts.call(from, line, call(name(text, 0, Space.Call)));
    } else if (kind === 'inline') {
      useTypes(facts, from, [{ name: text, line }]);
      readSelections(facts, from, inner, text === '' ? type : instance(typeNamed(text)));
    } else {
      const field = member(type, text);
      facts.use(from, line, field);
      facts.notation(
        from,
        line,
        call(name(Notation.Selection, 0), [literal(UNKNOWN, typeName, line), literal(field, text, line)]),
      );
      readSelections(facts, from, inner, field);
    }
  }
}

function declareExecutable(facts: FactsBuilder, definition: Definition): void {
  const { name: text, line, startLine, endLine, types, keyword, selections } = definition;
  const root = ROOT_TYPES.get(keyword);
  const namespace = root ? undefined : Published.Fragments;
  const span = { line, startLine, endLine };
  const from =
    text === ''
      ? 0
      : facts.declare({ name: text, kind: 'function', parent: 0, flags: Flag.Exported, namespace, ...span });
  if (root && text !== '') note(facts, from, line, Notation.Operation, text);
  useTypes(facts, from, types);
  readSelections(facts, from, selections, instance(typeNamed(root ?? types.at(-1)?.name ?? '')));
}

/** A type is a class, and an operation or a fragment is a function. Spreading a fragment calls it. */
export function extract(_path: string, text: string, facts: FactsBuilder): void {
  for (const definition of readDocument(text)) {
    const kind = KINDS.get(definition.keyword);
    if (kind && definition.name !== '') declareType(facts, definition, kind);
    else if (!kind && definition.keyword !== 'schema') declareExecutable(facts, definition);
  }
}
