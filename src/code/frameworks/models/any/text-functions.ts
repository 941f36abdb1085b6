import { defineModel, type Model } from '../../model.ts';
import { combinations, HOLE } from '../../reading/texts.ts';

const KEEPS_RECEIVER =
  /^(?:to_?string|to_s|to_owned|as_str|into|clone|freeze|trim\w*|[lr]?strip|chomp|removesuffix|href)$/i;
const KEEPS_ARGUMENT = /^(?:String|str|Uri|URI|encodeURI|Trim(?:Suffix|Right|Space)|[lr]?trim|from|text)$/;
const JOINS_PATHS = /^(?:urljoin|JoinPath|url_?[jJ]oin|joinURL)$/;

/** What standard libraries do to a text on its way to a boundary, as far as it leaves the key the same. */
export const textFunctions: Model = defineModel({
  rules: [
    {
      on: 'text',
      names: KEEPS_RECEIVER,
      run: ({ receiver, isOwn }) => (isOwn || receiver.texts[0] === HOLE ? undefined : receiver.texts),
    },
    { on: 'text', names: KEEPS_ARGUMENT, run: (call) => (call.isOwn ? undefined : call.arg(0).texts) },
    {
      on: 'text',
      names: JOINS_PATHS,
      run: ({ args }) =>
        combinations(
          args.map(({ texts }) => texts),
          '/',
        ),
    },
    {
      on: 'text',
      names: ['join', 'Join'],
      run: ({ receiver, args }) =>
        /path$/i.test(receiver.name)
          ? combinations(
              args.map(({ texts }) => texts),
              '/',
            )
          : undefined,
    },
  ],
});
