/** Types as code declares them, and in the language of PHPDoc, as PHPStan and Psalm read it. */
import { builtin, type Expr, instance, intersection, signature, tuple, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { DocScanner, type DocTag } from './doc-comments.ts';
import { classNamed, type Php } from './names.ts';

const TOKEN = /\s*(\[\]|\.\.\.|::|[\w\\$-]+|'[^']*'|"[^"]*"|\S)/y;
const SUBJECT = /^[\s&.]*(\$\w+|\w+(?=\())/;
const MAX_NESTING = 12;
const ARRAY = /^(?:non-empty-)?(?:array|list)$|^iterable$/;
const SCALARS = /^(?:int|integer|float|double|bool|boolean|true|false|string|resource|scalar|numeric)$|-|^['"\d]/;
const UNTYPED = /^(?:mixed|object|null|void|never|callable)$/;
/** The last type argument of these is that of their items. */
const COLLECTION = /(?:Collection|Iterator|IteratorAggregate|Generator|Traversable|ArrayAccess|ArrayObject)$/;

export const SCALAR: Expr = builtin('scalar');

export const arrayOf = (item: Expr): Expr => builtin('array', [item]);

/** `X::class` */
export const classLiteral = (type: Expr): Expr => written(builtin('class-string', [instance(type)]), type);

/** A type that is a keyword. Those that say nothing of the value give `UNKNOWN`. */
function keywordType(text: string): Expr | undefined {
  if (UNTYPED.test(text)) return UNKNOWN;
  if (ARRAY.test(text)) return arrayOf(UNKNOWN);
  return SCALARS.test(text) ? builtin('scalar') : undefined;
}

/** A value of a class, whose mention is recorded. */
export function instanceNamed(mention: { text: string; line: number }, place: Place<Php>, args?: Expr[]): Expr {
  const type = classNamed(mention.text, place);
  if (type.op === 'name') place.use(mention, type);
  return type.op === 'self' ? type : instance(type, args);
}

export const TYPES: Table<Php> = {
  'named_type|primitive_type': (node, place) => keywordType(node.text) ?? instanceNamed(node, place),
  'optional_type|union_type|type_list|disjunctive_normal_form_type': (node, place) =>
    union(place.readTypes(node.children)),
  intersection_type: (node, place) => intersection(place.readTypes(node.children)),
};

/** A comment is more exact than the declared type, but may name something that is no class, such as a type alias. */
export function refined(declared: Expr, documented: Expr = UNKNOWN): Expr {
  if (documented === UNKNOWN) return declared;
  return documented.op === 'instance' && declared.op === 'instance' ? intersection([documented, declared]) : documented;
}

export interface TypedTag {
  type: Expr;
  /** The variable, with its `$`, or the method that follows the type. */
  subject: string | undefined;
}

/** Reads one type from the start of a tag's text. What it can't make out is `UNKNOWN`. */
export function readDocType(text: string, line: number, place: Place<Php>): TypedTag {
  const scanner = new DocScanner(TOKEN, text);
  let nesting = 0;

  function readUnion(): Expr {
    if (nesting > MAX_NESTING) return UNKNOWN;
    nesting++;
    const options = [readIntersection()];
    while (scanner.accept('|')) options.push(readIntersection());
    nesting--;
    return union(options);
  }

  function readIntersection(): Expr {
    const parts = [readArray()];
    // `&$name` is a parameter that is passed by reference.
    while (!/^\s*&\s*[$.]/.test(scanner.rest) && scanner.accept('&')) parts.push(readArray());
    return intersection(parts);
  }

  function readArray(): Expr {
    scanner.accept('?');
    let type = readPrimary();
    for (let rank = 0; rank < MAX_NESTING && scanner.accept('[]'); rank++) type = arrayOf(type);
    return type;
  }

  function readPrimary(): Expr {
    const word = scanner.next();
    if (word === '(') return readList(')')[0] ?? UNKNOWN;
    if (!/^[\w\\'"]|^\$this$/.test(word)) return UNKNOWN;
    if (scanner.accept('::')) {
      scanner.next();
      scanner.accept('*');
      return UNKNOWN;
    }
    if (scanner.acceptAdjacent('{')) return tuple(readList('}'));
    if (scanner.acceptAdjacent('(')) return signature(readList(')'), scanner.accept(':') ? readUnion() : UNKNOWN);
    return typeNamed(word, scanner.acceptAdjacent('<') ? readList('>') : []);
  }

  function typeNamed(word: string, args: Expr[]): Expr {
    const item = args.at(word.endsWith('Generator') && args.length > 2 ? 1 : -1);
    if (word === 'class-string' && item) return builtin('class-string', [item]);
    if (ARRAY.test(word) && item) return arrayOf(item);
    const simple = place.types.lookup(word) ?? keywordType(word);
    if (simple) return simple;
    const type = instanceNamed({ text: word, line }, place, args);
    return item && COLLECTION.test(word) ? intersection([type, builtin('collection', [item])]) : type;
  }

  /** The types up to `closer`, without the keys of a shape or the names of a callable's parameters. */
  function readList(closer: string): Expr[] {
    const types: Expr[] = [];
    for (let token = ','; token !== closer && token !== ''; token = scanner.next()) {
      if (token !== ',' || scanner.rest.trimStart().startsWith(closer)) continue;
      scanner.offset += /^\s*[\w'"-]+\??:(?!:)/.exec(scanner.rest)?.[0].length ?? 0;
      types.push(readUnion());
    }
    return types;
  }

  return { type: readUnion(), subject: SUBJECT.exec(scanner.rest)?.[1] };
}

/** The tags with these names, last first: a tool's more exact tag follows the plain one. */
export function typedTags(tags: readonly DocTag[], place: Place<Php>, ...names: string[]): TypedTag[] {
  const read = ({ name, text, line }: DocTag): TypedTag =>
    readDocType(name === 'method' ? text.replace(/^static\s+(?=\S+\s)/, '') : text, line, place);
  return tags.flatMap((tag) => (names.includes(tag.name) ? read(tag) : [])).toReversed();
}
