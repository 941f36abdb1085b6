import * as z from 'zod';
import { DELTA } from '../../memory/graph/delta.ts';
import { ingestDelta } from '../../memory/graph/ingest.ts';
import { fieldLines } from '../lines.ts';
import { defineOperation } from '../operation.ts';
import { checkRequestSize, refuseBoth } from './inputs.ts';
import { renderJson } from './replies.ts';

export const ingestNodes = defineOperation({
  name: 'ingest_nodes',
  summary: 'Add, update and remove nodes and edges by their ids, in one commit. Repeating it changes nothing',
  writes: true,
  input: z.object({
    ...DELTA.shape,
    // Piped, so that the tool's description doesn't spell the lists out twice.
    delta: z.record(z.string(), z.unknown()).pipe(DELTA).optional().describe('The same lists, in one object'),
  }),
  async run({ delta, ...bare }, context) {
    const [list] = Object.keys(bare);
    if (delta && list) refuseBoth('delta', list);
    checkRequestSize(delta ?? bare);
    return ingestDelta((await context.memory()).graph, delta ?? bare);
  },
  render: (output) => renderJson(output),
  command: { usage: 'graph ingest', lines: fieldLines },
});
