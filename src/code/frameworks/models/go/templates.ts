import { defineModel, type Model } from '../../model.ts';
import { callsOn } from './library.ts';

const onTemplate = callsOn(/^(?:html|text)\/template\.\w+$/);

export const templates: Model = defineModel({
  libraries: ['html/template', 'text/template'],
  rules: [
    onTemplate(['ExecuteTemplate'], (site, out) => out.render(site.arg(1))),
    onTemplate(['Lookup'], (site, out) => out.render(site.arg(0))),
    onTemplate(['Execute'], ({ receiver }, out) => {
      const calls = receiver.chain.flatMap((call) => (call.name === 'Must' ? call.arg(0).chain : call));
      const files = calls.flatMap(({ name, args }) =>
        name === 'ParseFiles' ? args : name === 'ParseFS' ? args.slice(1) : [],
      );
      // A path is relative to where the program runs, so it is known from its folder of templates on.
      out.render(
        files.flatMap(({ exacts }) => exacts.map((path) => path.replace(/^.*\b(?:templates?|views?|tmpl)\//, ''))),
      );
    }),
  ],
});

/** Applications keep their parsed templates in a map, behind a function of their own, where no model can follow. */
export const ownRenderers: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: /^(?:[rR]ender(?:Template|Page|View|HTML)?|(?:get|load|execute)Template|HTML)$/,
      includesOwn: true,
      run(site, out) {
        const name = site.isOwn ? site.args.find(({ exact }) => exact && /[a-z]/i.test(exact))?.exact : undefined;
        if (name !== undefined) out.render(name, { isInferred: true });
      },
    },
  ],
});
