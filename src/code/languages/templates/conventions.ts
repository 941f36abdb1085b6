/**
 * The notations through which a template shows the models what its language does. Any other notation is a helper, a
 * filter or a tag, under its own name and with the filtered value first. A field is a `use`.
 */
export const Notation = {
  /** `[include](template)`. */
  Include: '[include]',
  /** `[extends](template)`: this file fills the blocks of that one. */
  Extends: '[extends]',
  /** `[import](template)`, whose members are that template's macros. */
  Import: '[import]',
  /** `[fragment](name)`: renders what some template defines under that name, or else the file of that name. */
  Fragment: '[fragment]',
  /** `[message](key)`. */
  Message: '[message]',
} as const;

/** Where the fragments are published that any template can render by their names alone. */
export const FRAGMENTS = '[fragments]';

/** The name of the data that a template is given, where its language has no names at the top. */
export const ROOT = '[root]';
