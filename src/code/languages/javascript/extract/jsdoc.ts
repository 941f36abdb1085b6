/** The types that JSDoc comments give to plain JavaScript. */
import type * as ast from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { type Expr, UNKNOWN } from '../../../facts/expr.ts';
import { ScriptFlag } from '../conventions.ts';
import { walkStatements } from './blocks.ts';
import { type MaybeNode, nameAt } from './nodes.ts';
import { parseFragment } from './parse.ts';
import { OPAQUE } from './values.ts';
import type { Walk } from './walk.ts';

/** A tag, its type with braces nested once at most, and the name after it. */
const TYPED_TAG = /@(param|arg|argument|returns?|type|typedef)\s*\{((?:[^{}]|\{[^{}]*\})*)\}[ \t]*\[?([\w$.]*)/g;
const IMPORT_TAG = /@import\s+([^@]*?from\s*['"][^'"]+['"])/g;
const PLAIN_TYPE = /^(string|number|boolean|any|\*|void|object|function)$/i;
const NOT_SPACE = /\S/g;
/** Among a function's documented parameters, the name of its result. */
export const RESULT = '[result]';

/** A type that a comment spells out. Its references count for the line of `offset`. */
function parsedType(walk: Walk, source: string, offset: number): Expr {
  if (PLAIN_TYPE.test(source)) return /^[snb]/i.test(source) ? OPAQUE : UNKNOWN;
  const [alias] = parseFragment(`type T = ${source.replaceAll(/\n\s*\*|^[?!]|^\.\.\.|=$|\.(?=<)/g, '')}`);
  return walk.onLineOf(offset, () => walk.type(alias?.type === 'TSTypeAliasDeclaration' ? alias.typeAnnotation : null));
}

/** Indexes the comments, and declares the types that they define or import. */
export function collectDocs(walk: Walk, text: string, comments: readonly ast.Comment[]): void {
  for (const { type, value, start, end } of walk.isTyped ? [] : comments) {
    if (type !== 'Block' || !value.startsWith('*') || !value.includes('@')) continue;
    NOT_SPACE.lastIndex = end;
    walk.docs.set(NOT_SPACE.exec(text)?.index ?? end, value);
    for (const [, source] of value.matchAll(IMPORT_TAG)) {
      walk.onLineOf(start, () => walkStatements(walk, parseFragment(`import ${source!.replaceAll(/\n\s*\*/g, ' ')}`)));
    }
    for (const [, tag, source, name] of value.includes('@typedef') ? value.matchAll(TYPED_TAG) : []) {
      if (tag !== 'typedef' || !name) continue;
      const placement = { span: { start, end }, flags: Flag.Transparent | ScriptFlag.Public };
      walk.setType(walk.define(nameAt(name, placement.span), 'type', placement), parsedType(walk, source!, start));
    }
  }
}

function tagsAt({ origin, docs }: Walk, offset: number): RegExpExecArray[] {
  return origin <= 0 && docs.has(offset) ? [...docs.get(offset)!.matchAll(TYPED_TAG)] : [];
}

/** The type of what starts at `offset`: its annotation, or else its `@type`. */
export function declaredType(walk: Walk, annotation: MaybeNode, offset: number): Expr {
  const source = annotation ? undefined : tagsAt(walk, offset).find(([, tag]) => tag === 'type')?.[2];
  return source === undefined ? walk.type(annotation) : parsedType(walk, source, offset);
}

/** The `@param` and `@returns` of the function that starts at `offset`. */
export function documentedSignature(walk: Walk, offset: number): Map<string, Expr> | undefined {
  let types: Map<string, Expr> | undefined;
  for (const [, tag, source, name] of tagsAt(walk, offset)) {
    const key = tag!.startsWith('return') ? RESULT : name;
    if (key && !tag!.startsWith('type')) (types ??= new Map()).set(key, parsedType(walk, source!, offset));
  }
  return types;
}
