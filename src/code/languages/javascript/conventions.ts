/** What the extractor and the link rules agree on. */
import { Flag } from '../../facts/declaration.ts';
import type { NewDeclaration } from '../../facts/facts-builder.ts';

export const ScriptFlag = {
  /** No lookup by name finds it: it is reached only through an expression that points at it. */
  Local: Flag.FirstCustom,
  /** Importers find it under its name. `Flag.Exported` is also set on what is exported under another. */
  Public: Flag.FirstCustom << 1,
  /** A top-level variable that holds a call's result. If that is called, the variable is its only name. */
  Produced: Flag.FirstCustom << 2,
  /** A file without imports or exports, whose top level is shared with others of its kind. */
  Classic: Flag.FirstCustom << 3,
  /** A registered component's name without its folders, which yields to another's full name. */
  Shortened: Flag.FirstCustom << 8,
} as const;

/** An export that isn't also a name inside its file. */
export const EXPORT_ONLY: number = Flag.Exported | ScriptFlag.Public | ScriptFlag.Local;

/** An alias that stands nowhere in the source, and that no lookup by name finds. */
export const UNWRITTEN_ALIAS: Omit<NewDeclaration, 'name'> = {
  kind: 'alias',
  parent: 0,
  flags: ScriptFlag.Local,
  startLine: 1,
  endLine: 1,
};

/** The names of the aliases for `export * from` and for `module.exports =`. */
export const STAR_EXPORT = '[star]';
export const WHOLE_EXPORT = '[exports]';

/** Where globals are published: those that are declared for every file, and those of classic scripts. */
export const AMBIENT_GLOBALS = '[ambient]';
export const SCRIPT_GLOBALS = '[script]';
/** Where the exports are published that Nuxt imports into every file. */
export const AUTO_IMPORTS = '[auto]';
/** Where components are published that a template may use without importing them. */
export const REGISTERED_COMPONENTS = '[components]';
/** The name and the namespace of the table of aliases that a bundler's configuration sets up. */
export const CONFIGURED_ALIASES = '[aliases]';

/** Where classes are published for templates: by their selectors, by their names as pipes, and by their templates' paths. */
export const TemplateNamespace = { Selectors: '[selectors]', Pipes: '[pipes]', Hosts: '[hosts]' } as const;

export const Special = {
  /** What `require` gives for a module. */
  Required: 'required',
  /** `target.bind(…)`. Its operands are the target, and the call in case that is no function. */
  Bound: 'bound',
  /** Instances of the further classes that mixins have put into a class. */
  Mixed: 'mixed',
  /** The props that a component takes. */
  Props: 'props',
  /** The `render` method that an object's `setState` leads to. */
  Render: 'render',
  /** A state setter of the given component. */
  Setter: 'setter',
  /** The function through which the given component fires its events. */
  Emit: 'emit',
  /** A component that a template names without importing it. Its operand is `named` after it. */
  Registered: 'registered',
  /** The instance of the class whose template this file is. */
  Host: 'host',
  /** The class that has the selector which its operand names. */
  Selected: 'selected',
  /** The function behind the pipe that its operand names. */
  Pipe: 'pipe',
} as const;

/** A template listens to `item-picked` where a script fires `itemPicked`. */
export function camelCase(text: string): string {
  return text.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}
