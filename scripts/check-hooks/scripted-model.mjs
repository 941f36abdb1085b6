// Stands in for a model on loopback. It makes a fixed list of tool calls, one a turn, and keeps what it was sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const usage = { input_tokens: 1, output_tokens: 1 };

/** By the path of each API: the events of a streamed reply that makes a call or, without one, ends the turn. */
const APIS = [
  {
    path: /^\/v1\/messages(?:\?|$)/,
    events: (call, id) => [
      {
        type: 'message_start',
        message: { id, type: 'message', role: 'assistant', model: 'scripted', content: [], usage },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: call ? { type: 'tool_use', id, name: call.name, input: {} } : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: call
          ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
          : { type: 'text_delta', text: 'Done.' },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ],
  },
  {
    path: /^\/v1\/responses$/,
    events: (call, id) => [
      { type: 'response.created', response: { id } },
      {
        type: 'response.output_item.done',
        item: call
          ? { type: 'custom_tool_call', call_id: id, ...call }
          : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
      },
      { type: 'response.completed', response: { id } },
    ],
  },
  {
    path: /:streamGenerateContent/,
    events(call) {
      const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Done.' };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  },
];

export async function startScriptedModel(calls) {
  const turns = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const api = APIS.find(({ path }) => path.test(request.url));
    if (!api) return response.writeHead(404).end();
    // A request without tools is a chore of the host's, such as finding a title.
    const call = /"tools":\s*\[\s*\{/.test(body) ? calls[turns.push(body) - 1] : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of api.events(call, `call_${turns.length}`)) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, turns, close: () => server.close() };
}
