import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import { plainTypesOf } from './rows.ts';

/** Each field of a class of settings is read from the environment. */
function readEnvironment(settings: Definition, out: Halves): void {
  const option =
    settings.member('model_config')?.value.field('env_prefix') ??
    settings.member('Config')?.member('env_prefix')?.value;
  for (const field of settings.members) {
    if (field.kind !== 'field' || field.name === 'model_config' || field.name.startsWith('_')) continue;
    const alias = field.value.call?.keyword('validation_alias', 'alias', 'env');
    const aliases = [alias, ...(alias?.call?.args ?? [])].flatMap((given) => given?.exacts ?? []);
    out.at(field).setting(aliases.length > 0 ? aliases : (option?.exact ?? '') + field.name);
  }
}

export const pydantic: Model = defineModel({
  libraries: ['pydantic', 'pydantic_settings', 'sqlmodel'],
  rules: [
    { on: 'subtype', names: ['BaseSettings'], run: (settings, _, out) => readEnvironment(settings, out) },
    {
      on: 'value',
      names: /^(?:model_(?:validate(?:_json)?|construct|copy)|parse_(?:obj|raw)|from_orm|sqlmodel_update)$/,
      run: ({ receiver }) => plainTypesOf(receiver).find(({ definition }) => definition)?.instance,
    },
  ],
});
