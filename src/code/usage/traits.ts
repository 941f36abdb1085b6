// What a symbol's declaration says of who may run it without naming it.
import { Flag } from '../facts/declaration.ts';
import type { Expr } from '../facts/expr.ts';
import { nameSet } from '../files/paths.ts';
import type { Part, Source } from './inventory.ts';
import { wordOf } from './scan-text.ts';

/** The methods that a language's operators and its standard library call. */
const PROTOCOLS = new Map([
  ['javascript', nameSet('toString valueOf toJSON then next return throw iterator asyncIterator dispose handleEvent')],
  [
    'go',
    nameSet(
      'String GoString Format Error Unwrap Is As Read Write Close Seek Flush ReadFrom WriteTo WriteString ReadAt Len Less',
      'Swap Push Pop ServeHTTP RoundTrip Header WriteHeader Hijack Scan Value Set Done Err Deadline Open Stat LogValue',
    ),
  ],
  [
    'ruby',
    nameSet(
      'initialize initialize_copy initialize_dup initialize_clone method_missing respond_to_missing respond_to const_missing',
      'included extended prepended inherited method_added each to_s to_str to_a to_ary to_h to_hash to_i to_proc to_path',
      'to_json as_json inspect hash eql coerce succ marshal_dump marshal_load encode_with init_with new message',
    ),
  ],
  [
    'jvm',
    nameSet(
      'toString equals hashCode compareTo clone finalize close iterator invoke readObject writeObject readResolve',
      'writeReplace serialVersionUID getValue setValue contains get set plus minus times div Companion',
    ),
  ],
  ['csharp', nameSet('ToString Equals GetHashCode Dispose DisposeAsync GetEnumerator GetAwaiter Deconstruct Add this')],
  ['swift', nameSet('deinit subscript callAsFunction wrappedValue projectedValue CodingKeys')],
]);
const CORE_CLASSES = nameSet(
  'BasicObject Object Kernel Module Class Proc String Symbol Array Hash Set Range Regexp Enumerable Comparable Numeric',
  'Integer Float BigDecimal Time Date DateTime NilClass TrueClass FalseClass Exception IO File Pathname Struct',
);
const ACCESSOR = /^(?:get|set|is|has|scope)(?=[A-Z])|(?<=[a-z])Attribute$/g;
const SPECIAL_NAME = /^__|^~|^\[|^operator\b|^(?:Un)?[Mm]arshal[A-Z]/;
/** Annotations that only the language itself reads. */
const PLAIN_ANNOTATIONS = nameSet(
  'property setter getter deleter staticmethod classmethod cached_property abstractmethod overload final dataclass',
  'wraps contextmanager asynccontextmanager cache lru_cache total_ordering runtime_checkable',
  'Deprecated SuppressWarnings Suppress FunctionalInterface SafeVarargs JvmStatic JvmOverloads Throws Nullable NonNull',
  'Obsolete derive inline allow must_use cfg doc deprecated discardableResult available MainActor',
);
/** Supertypes that call no method of their heirs, except for the language's protocols. */
const PLAIN_BASES = /^(?:object|Object|ABC|Generic|Protocol|Serializable|\w*Error|\w*Exception)$/;

/** Whether it is neither a test nor an example. */
export function isShipped({ symbol: { role } }: Part): boolean {
  return role !== 'test' && role !== 'docs' && role !== 'example';
}

/** Whether a file of this language must import, or share a package with, whatever it names. */
export function mustImport({ family }: Source): boolean {
  return family === 'python' || family === 'javascript' || family === 'go';
}

export function isType({ symbol: { kind } }: Part): boolean {
  return kind === 'class' || kind === 'interface' || kind === 'enum' || kind === 'type';
}

/** A class of the language itself, to which the project adds methods. */
export function isBuiltIn({ source, symbol }: Part): boolean {
  return source.family === 'ruby' && CORE_CLASSES.has(symbol.qualifiedName);
}

export function isData({ symbol: { kind } }: Part): boolean {
  return kind === 'variable' || kind === 'constant' || kind === 'field';
}

export function isMember({ symbol: { kind }, parent }: Part): boolean {
  return kind === 'method' || kind === 'field' || (parent !== undefined && (isType(parent) || isData(parent)));
}

/** Whether it is local to a function. */
export function isLocal({ parent }: Part): boolean {
  return ['function', 'method', 'component', 'route'].includes(parent?.symbol.kind ?? '');
}

export function has({ declaration }: Part, flag: number): boolean {
  return ((declaration?.flags ?? 0) & flag) !== 0;
}

/** A constructor, an operator or another method that the language calls by itself. */
export function isCalledByLanguage(part: Part): boolean {
  const { name } = part.symbol;
  const word = wordOf(name);
  const isProtocol = PROTOCOLS.get(part.source.family)?.has(word) ?? false;
  return has(part, Flag.Constructor) || word === '' || isProtocol || SPECIAL_NAME.test(name);
}

/** The name by which a template or a library reads it: `getTitle` is the property `title` in Java and in PHP. */
export function propertyOf({ symbol, source: { family } }: Part): string {
  const word = wordOf(symbol.name);
  return family === 'jvm' || family === 'php' ? word.replace(ACCESSOR, '') : word;
}

/** Whether it passes the call on to the method that it overrides. */
export function callsItsBase({ symbol, mentions, source }: Part): boolean {
  return mentions.some(({ word, line }) => {
    if (source.family === 'ruby') return word === 'super';
    const isBase = word === 'super' || word === 'parent' || word === 'base';
    return isBase && mentions.some((other) => other.line === line && other.word === wordOf(symbol.name));
  });
}

/** Whether a library may find it by an annotation, attribute or decorator. */
export function isAnnotated({ declaration }: Part): boolean {
  return (declaration?.annotations ?? []).some((site) => !PLAIN_ANNOTATIONS.has(wordOf(site.operands[0]?.text ?? '')));
}

export function basesOf({ uses }: Part): Part[] {
  return uses.filter(({ kind }) => kind === 'extends' || kind === 'implements').map(({ target }) => target);
}

/** The type and its supertypes in the project, at any remove. */
export function lineageOf(type: Part): Part[] {
  const lineage = new Set([type]);
  for (const each of lineage) for (const base of basesOf(each)) lineage.add(base);
  return [...lineage];
}

/** The last name of a supertype, from under whatever its language wraps around it. */
function writtenName({ op, text, operands }: Expr): string {
  return op === 'name' || op === 'member' || !operands[0] ? wordOf(text) : writtenName(operands[0]);
}

/** The names of the libraries' types that it inherits from. A library may call any of its methods. */
export function foreignBasesOf(type: Part): string[] {
  return lineageOf(type).flatMap((each) => {
    const known = basesOf(each).map(({ symbol }) => symbol.name);
    const written = (each.declaration?.bases ?? []).map(writtenName);
    const others = written.filter((name) => !PLAIN_BASES.test(name) && !known.includes(name));
    const renamed = known.filter((name) => !written.includes(name));
    return others.length > renamed.length ? others : [];
  });
}

export function hasForeignBase(type: Part): boolean {
  return foreignBasesOf(type).length > 0;
}
