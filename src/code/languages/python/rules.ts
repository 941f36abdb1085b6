import { builtinNamed } from '../../linker/names.ts';
import { joinPath } from '../../linker/project-paths.ts';
import type { LinkRules } from '../../linker/rules.ts';
import { external } from '../../linker/value.ts';
import { BUILTINS } from './builtins.ts';
import { callees, overridden } from './callees.ts';
import { NO_ARGUMENT } from './conventions.ts';
import { globalOf, submoduleOf } from './module-members.ts';
import { DESCRIBED, findModule, moduleAtPath } from './modules.ts';
import { evaluateSpecial } from './specials.ts';

export const rules: LinkRules = {
  builtins: BUILTINS,
  linearisation: 'c3',
  explicitReceiver: true,
  module: findModule,
  special: evaluateSpecial,
  callees,
  overridden,
  name: (linker, { name, scope }) => globalOf(linker, scope, name) ?? builtinNamed(linker, scope.unit, name),
  moduleMember: (linker, module, { name }) => globalOf(linker, module, name) ?? submoduleOf(linker, module, name),
  namespaceMember: (linker, namespace, { name, scope }) =>
    namespace === DESCRIBED
      ? builtinNamed(linker, scope.unit, name)
      : (moduleAtPath(linker, joinPath(namespace, name)) ?? external(name)),
  conversionCost: (_linker, _argument, parameter) =>
    parameter.kind === 'external' && parameter.name === NO_ARGUMENT ? Infinity : undefined,
  partsOf: (_, type) => [type],
  constructorNames: () => ['__new__', '__init__'],
};
