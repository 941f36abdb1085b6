import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { indexPathOf } from '../../code/files/written-path.ts';
import { normaliseFolder } from '../../code/retrieval/folders.ts';
import { projectMap } from '../../code/retrieval/project-map.ts';
import { valueIn } from '../../tuning/config.ts';
import { defineOperation } from '../operation.ts';
import { configOf } from '../settings.ts';
import { charactersFor, maxTokensInput, nameInput } from './inputs.ts';

export const map = defineOperation({
  name: 'codegraph_map',
  command: 'map [folder]',
  summary: 'Show the main folders, their central symbols, what each uses, and the entry points',
  tool: false,
  input: z.object({
    folder: nameInput.optional().describe("Only this folder, from the project's root"),
    maxTokens: maxTokensInput,
  }),
  run: ({ folder = '', maxTokens }, context) =>
    context.read((graph) => {
      const tokens = maxTokens ?? valueIn(configOf(context.settings, {}), 'max_context_tokens');
      const lines = projectMap(graph, normaliseFolder(indexPathOf(graph.root, folder)), charactersFor(tokens));
      if (lines.length > 0) return { lines };
      throw new ClewError(
        'NOT_FOUND',
        `No source files in ${folder || graph.root}. Run "clew files" to see what is indexed.`,
      );
    }),
  render: ({ lines }) => lines.join('\n'),
});
