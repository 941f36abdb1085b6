/** What the extractor and the rules agree on. */
import { Flag } from '../../facts/declaration.ts';

export const CSharpFlag = {
  Partial: Flag.FirstCustom,
  Override: Flag.FirstCustom << 1,
  /** `void IDisposable.Dispose()`, which only the interface leads to. */
  ExplicitImplementation: Flag.FirstCustom << 2,
  /** The block around a Razor file that names no namespace, and so has its folder's. */
  NamedByFolder: Flag.FirstCustom << 3,
  /** `Exported` also holds for what is protected or internal. */
  Public: Flag.FirstCustom << 4,
  /** A property with `set` or `init`. */
  Settable: Flag.FirstCustom << 5,
} as const;

export const Published = {
  /** Types that are not nested, by their simple names. */
  Types: '[types]',
  /** Namespaces, by their full names. */
  Namespaces: '[namespaces]',
  ExtensionMethods: '[extension methods]',
  GlobalUsings: '[global usings]',
} as const;

/** The names of the aliases that stand for `using` directives. */
export const Using = { Namespace: '[using]', Static: '[using static]' } as const;

export const Special = {
  /** `this` in one part of a partial type. */
  PartialThis: 'partial this',
  TypeOf: 'type of',
  /** `T?`, where `T` may be a value type. */
  Nullable: 'nullable',
  /** The handler in `event += handler`, if the event is a library's. */
  ExternalHandler: 'external handler',
  /** A name in a `using` directive, which the directives beside it don't apply to. */
  UsingTarget: 'using target',
  /** The class that a tag names, which doesn't say how many type parameters it has. */
  Component: 'component',
  /** Its operand, if that is a method. */
  Method: 'method',
} as const;

/** The Razor files whose directives apply to all of their kind in and below their folder. */
export const FOLDER_IMPORTS: readonly string[] = ['_Imports.razor', '_ViewImports.cshtml'];

/** The function whose calls stand for markup in the C# that a Razor file is translated to. */
export const TEMPLATE_CALL = '__markup';

/** `List` and `List<T>` are different types, so a type is looked up with the number of its parameters. */
export function withArity(name: string, arity: number): string {
  return arity === 0 ? name : `${name}\`${arity}`;
}

export function splitArity(text: string): { name: string; arity: number } {
  const mark = text.indexOf('`');
  return mark < 0 ? { name: text, arity: 0 } : { name: text.slice(0, mark), arity: Number(text.slice(mark + 1)) };
}
