import { Space } from '../../../facts/expr.ts';
import { defineModel, type Model } from '../../model.ts';
import { pathOf } from './imports.ts';

export const environment: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['var', 'var_os'],
      run(site, out) {
        if (/^(?:env|dotenvy?)$/.test(pathOf(site.callee).segments.at(-2) ?? '')) out.setting(site.arg(0));
      },
    },
    {
      on: 'call',
      names: ['env', 'option_env', 'dotenv'],
      run(site, out) {
        if (site.callee.expr.position === Space.Macro) out.setting(site.arg(0));
      },
    },
    {
      on: 'annotation',
      names: ['arg', 'clap', 'structopt'],
      // A bare `env` names the variable after the field.
      run({ author, args, keywords }, out) {
        const name = args.some((flag) => flag.name === 'env') ? author.name.toUpperCase() : keywords.get('env')?.exact;
        if (name === undefined) return;
        out.declare('setting', name, { rank: 0 });
        out.setting(name);
      },
    },
  ],
});
