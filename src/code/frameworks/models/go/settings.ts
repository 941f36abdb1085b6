import { defineModel, type Model } from '../../model.ts';
import { callsOn } from './library.ts';

const onSystem = callsOn(/^(?:os|syscall)\.(?:Getenv|LookupEnv)$/);
const onViper = callsOn(/\/(?:viper|koanf)\.\w+$/);

export const environment: Model = defineModel({
  rules: [
    onSystem(['Getenv', 'LookupEnv'], (site, out) => out.setting(site.arg(0))),
    {
      on: 'annotation',
      names: ['env', 'envconfig', 'mapstructure'],
      run(site, out) {
        const name = site.arg(0).exact?.split(',')[0] ?? '';
        // Any other key is relative to the struct around it, and need not be a setting at all.
        if (!/^[A-Z][A-Z\d_]*$/.test(name)) return;
        if (site.name !== 'mapstructure') out.declare('setting', name, { rank: 0 });
        out.setting(name);
      },
    },
  ],
});

export const viper: Model = defineModel({
  libraries: ['github.com/spf13/viper', 'github.com/knadh/koanf'],
  rules: [
    onViper(/^(?:Get\w*|IsSet|UnmarshalKey|Sub|(?:Must)?(?:String|Int|Int64|Bool|Duration)s?)$/, (site, out) => {
      const section = site.receiver.call?.name === 'Sub' ? `${site.receiver.call.arg(0).texts[0]}.` : '';
      out.setting(site.arg(0).texts.map((key) => section + key));
    }),
    onViper(['BindEnv'], (site, out) => out.setting(site.args.flatMap(({ texts }) => texts))),
    onViper(['SetDefault'], (site, out) => {
      for (const key of site.arg(0).exacts) out.declare('setting', key, { rank: 0 });
    }),
  ],
});
