/** What the extractor keeps track of, and what it writes for the rules to read. */
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import type { SyntaxParser } from '../tree-sitter/parser.ts';

export interface Rust {
  readonly parser: SyntaxParser;
  /** Those of the code that is being read, which is the file or the body of a macro in it. */
  readonly macroBodies: readonly string[];
  readonly macroDepth: number;
  /** The file's macros that take only names and the like, so that what looks like a call in their arguments is none. */
  readonly macrosWithoutCode: Set<string>;
  /** The nearest module, or function with items of its own. Names are looked up from there, so equal ones are shared. */
  readonly itemScope: number;
}

export const RustFlag = {
  /** The alias that `mod name;` declares. */
  Module: Flag.FirstCustom,
  /** A usual build leaves it out, so it gives way to a namesake. */
  Fallback: Flag.FirstCustom << 1,
  /** A module whose macros stay in scope after it. */
  MacroUse: Flag.FirstCustom << 2,
  /** These two tell apart what types otherwise leave out: an `impl` for `&T` from one for `T`, `[T; N]` from `[T]`. */
  ForReference: Flag.FirstCustom << 3,
  ForArray: Flag.FirstCustom << 4,
} as const;

/** A field is looked up apart from everything else that is a value. */
export const RustSpace = { Field: Space.Value, Value: Space.Call, Type: Space.Type, Macro: Space.Macro } as const;

/** The names of hidden declarations. */
export const Pseudo = {
  Glob: '[glob]',
  /** `use Trait as _` */
  UnnamedImport: '_',
  /** `#[macro_use] extern crate` */
  MacroCrate: '[macro crate]',
  Constructor: '[new]',
} as const;

export const Published = {
  /** Each `mod name;`, by the stem of each file that it may load. */
  ModuleFiles: '[module files]',
  Macros: '[macros]',
  TraitMethods: '[trait methods]',
  /** Each `impl<T> Trait for T`, by the trait's name. */
  BlanketImpls: '[blanket impls]',
} as const;

export const Special = {
  /** These three are the keywords that start a path. */
  Self: 'self',
  Super: 'super',
  Crate: 'crate',
  /** The first segment of a `use` that binds the same name, and so must not find itself. */
  Unimported: 'unimported',
  ExternCrate: 'extern crate',
  /** A trait, its type arguments, and its associated types as `named` ones. */
  Bound: 'bound',
  /** `Base::Name`, with the base as a `named` operand. */
  Associated: 'associated',
  /** `<Type as Trait>` before a function's name. Its `position` has the flags of an `impl` for that type. */
  Qualified: 'qualified',
  /** A struct's or a variant's path, then the matched value under the name of one field. */
  PatternField: 'pattern field',
  Deref: 'deref',
} as const;

export const PATH_KEYWORDS = new Set<string>([Special.Self, Special.Super, Special.Crate]);
/** The pointers that can be called like the function that they hold. */
export const BOXES = new Set(['Box', 'Arc', 'Rc']);
/** The files whose modules lie beside them. */
export const FOLDER_OWNERS = ['mod.rs', 'lib.rs', 'main.rs'];

/** A module's file is `stem.rs` or `stem/mod.rs`. */
export const stemOf = (path: string): string => path.replace(/(?:\/mod)?\.rs$/, '');
