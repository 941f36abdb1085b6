import type { LinkRules } from '../../linker/rules.ts';
import { external } from '../../linker/value.ts';

/** A name in data or in a template means nothing by itself. The models of frameworks say what it refers to. */
export const rules: LinkRules = {
  builtins: {},
  name: (_linker, { name }) => external(name),
};
