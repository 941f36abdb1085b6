import { translationAt } from '../../../files/translations.ts';
import { messageChannel, settingChannel } from '../../channels.ts';
import { defineModel, type Model } from '../../model.ts';

const PLURAL_SUFFIX = /_(?:ordinal_)?(?:zero|one|two|few|many|other|plural)$/;
/** Where each locale has a folder of these, a file's name is the namespace of its keys. */
const NAMESPACED_SET = /\*\/(.+)\.(?:json5?|ya?ml)$/;
const PARAMETERS = 'parameters.';

/** The other keys by which code asks for a message: i18next's namespaces and plurals, and a file's name as a prefix. */
function otherKeysOf(path: string, key: string): string[] {
  const namespace = NAMESPACED_SET.exec(translationAt(path)?.set ?? '')?.[1];
  const plain = [...new Set([key, key.replace(PLURAL_SUFFIX, '')])];
  const prefixed = namespace ? plain.flatMap((one) => [`${namespace}:${one}`, `${namespace}.${one}`]) : [];
  return [...plain.slice(1), ...prefixed];
}

/** Settings that take the values of others, and keys that code spells in another way than their files do. */
export const otherKeys: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['${}'],
      run(site, out) {
        const isItself = settingChannel(site.arg(0).exact ?? '') === settingChannel(site.author.name);
        if (!isItself) out.setting(site.arg(0));
      },
    },
    {
      on: 'declaration',
      kinds: ['message'],
      run(message, out) {
        out.receive(otherKeysOf(message.path, message.name).map(messageChannel), message, { rank: 0 });
      },
    },
    {
      on: 'declaration',
      kinds: ['setting'],
      names: /^parameters\./,
      // Symfony's parameters.
      run: (setting, out) => out.receive(settingChannel(setting.name.slice(PARAMETERS.length)), setting, { rank: 0 }),
    },
  ],
});
