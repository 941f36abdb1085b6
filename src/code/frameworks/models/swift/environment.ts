import { settle } from '../../../linker/evaluate.ts';
import { external } from '../../../linker/value.ts';
import { defineModel, type Model } from '../../model.ts';
import { Type } from '../../reading/type.ts';

/** The property wrappers that take a key path, and the types at which that starts. The project extends those. */
const ROOTS: Readonly<Record<string, string>> = {
  Environment: 'EnvironmentValues',
  FocusedValue: 'FocusedValues',
  Dependency: 'DependencyValues',
};

export const environment: Model = defineModel({
  rules: [
    {
      on: 'value',
      names: Object.keys(ROOTS),
      run(call) {
        const held = new Type(external(ROOTS[call.name]!), call.place).memberValue(call.arg(0).name);
        return held && settle(call.place.linker, held);
      },
    },
  ],
});
