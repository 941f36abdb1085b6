/** What the extractor keeps track of, and what it writes for the rules to read. */
import { type Declaration, Flag } from '../../facts/declaration.ts';
import { type Expr, makeExpr, named, special, UNKNOWN } from '../../facts/expr.ts';
import { folderOf } from '../../linker/project-paths.ts';

export interface Go {
  readonly namespace: string;
  /** The path of each import, by the name that it goes by. */
  readonly imports: Map<string, string>;
  /** The declaration that holds this file's methods of each type. */
  readonly extensions: Map<string, number>;
  /** The name of the function's first result, which a bare `return` gives. */
  readonly resultName: string;
}

/** The alias of each `import . "path"`, and a second one for each import that leaves its name to the package. */
export const Import = { Dot: '[dot import]', Unnamed: '[unnamed import]' } as const;
/** Embedded fields are published here, so that a type can find those that its methods are promoted to. */
export const EMBEDDED_FIELDS = '[embedded]';
/** The member that gives what the first variable of a `range` takes. */
export const RANGE_KEY = '$key';

/** The flag of a file that a plain build leaves out on every platform. */
export const OPTIONAL_BUILD: number = Flag.FirstCustom;

export const Special = {
  Result: 'result',
  Constraint: 'constraint',
  MainFile: 'main file',
  Field: 'field',
  Local: 'local',
} as const;

/** What is done with a channel is a notation: a call of one of these members. A send's argument is `named` after the channel. */
export const Operation = { Send: '[send]', Receive: '[receive]' } as const;

export const isChannelType = ({ op, text }: Expr): boolean => op === 'builtin' && text === 'chan';

/** The form of a channel that is made for a local, which tells it from the others of its type. */
export const localNamed = (name: string, owner: number): Expr => special(Special.Local, [named(name, UNKNOWN)], owner);

/** One of a call's several results. */
export const resultOf = (call: Expr, position: number): Expr =>
  makeExpr('special', [call], Special.Result, 0, position);

/** The field of a struct that a literal without keys fills at this position. */
export const fieldAt = (struct: Expr, position: number): Expr =>
  makeExpr('special', [struct], Special.Field, 0, position);

/** The constraint on one of a generic type's parameters. */
export const constraintOf = (type: Expr, position: number): Expr =>
  makeExpr('special', [type], Special.Constraint, 0, position);

/** Where a package publishes its declarations. Programs and external tests share a folder with it, but not its names. */
export function packageNamespace(path: string, packageName: string): string {
  const isImportable = packageName !== 'main' && !(packageName.endsWith('_test') && path.endsWith('_test.go'));
  return isImportable ? importableNamespace(folderOf(path)) : `${folderOf(path)}/[${packageName}]`;
}

export const importableNamespace = (folder: string): string => `${folder}/`;

/** Each file publishes this name, which tells its importers what the package is called. */
export const packageMarker = (packageName: string): string => `[package ${packageName}]`;

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);

/** Where an interface's method is published. Only its own package can implement one that is not exported. */
export function interfaceMethods({ name, parameters }: Declaration, namespace: string): string {
  return `[interface method ${parameters.length}]${isExported(name) ? '' : namespace}`;
}
