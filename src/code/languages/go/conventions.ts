/** What the extractor writes for the rules to read. */
import { Flag } from '../../facts/declaration.ts';
import { type Expr, makeExpr } from '../../facts/expr.ts';
import { folderOf } from '../../linker/project-paths.ts';

/** The name of the alias that each `import . "path"` declares. */
export const DOT_IMPORT = '[dot import]';
/** The name of a second alias for each import that leaves its name to the imported package. */
export const UNNAMED_IMPORT = '[unnamed import]';
/** Embedded fields are published here, so that a type can find those that its methods are promoted to. */
export const EMBEDDED_FIELDS = '[embedded]';
/** The member that gives what the first variable of a `range` takes. */
export const RANGE_KEY = '$key';

/** The flag of a file that a plain build leaves out on every platform. */
export const OPTIONAL_BUILD: number = Flag.FirstCustom;

export const Special = { Result: 'result', Constraint: 'constraint', MainFile: 'main file', Field: 'field' } as const;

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
export function interfaceMethods(name: string, parameterCount: number, namespace: string): string {
  return `[interface method ${parameterCount}]${isExported(name) ? '' : namespace}`;
}
