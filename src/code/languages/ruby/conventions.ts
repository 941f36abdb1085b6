/**
 * What the extractor leaves for the link rules.
 *
 * A constant is published under the path of what holds it: `''` at the top, then `::A`, `::A::B`. As an object, a class or
 * a module is a namespace value named by its own path, so all its openings are one and its methods are looked up by
 * Ruby's rules. Every method takes its block as parameter 0, and every call passes one as its trailing argument,
 * if only `UNKNOWN`. Keyword arguments make one hash, which comes just before that.
 */

export const Special = {
  /** The value of a constant: for a class or a module, its namespace. */
  Object: 'object',
  /** The class of an instance. */
  ClassOf: 'class',
  /** An instance of a class or a module. */
  InstanceOf: 'instance',
  /** A class as `super` sees it in a singleton method. */
  Above: 'above',
  /** What a template's code is run on. */
  Template: 'template',
  /** The object whose instance variables a template has. */
  Renderer: 'renderer',
} as const;

/** The hidden aliases that record what a class, a module or a file takes in. */
export const Mixin = { Include: '[include]', Extend: '[extend]', Prepend: '[prepend]', Require: '[require]' } as const;

/** The namespace of the methods that are defined, and the modules that are included, outside any class. */
export const TOP_METHODS = '[main]';

/** The namespace of the methods that a class offers to templates. */
export const TEMPLATE_METHODS = '[templates]';

/** The module that an included module adds to the class itself, by a convention that Rails made part of its library. */
export const CLASS_METHODS = 'ClassMethods';

/** The superclass of Rails's models, and the built-in type of their queries. */
export const MODEL_BASE = 'ActiveRecord::Base';
export const RELATION = 'Relation';
