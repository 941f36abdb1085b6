import { defineModel, type Model } from '../../model.ts';

export const environment: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['[index]', '[]', 'fetch', 'key?', 'has_key?', 'include?'],
      run(site, out) {
        if (site.receiver.name === 'ENV') out.setting(site.arg(0));
      },
    },
  ],
});
