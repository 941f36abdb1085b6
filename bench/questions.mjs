// How many plain questions graph_rag answers with the right rows, on three graphs. The questions are model-labelled.
//   node bench/questions.mjs [--cli PATH] [--misses] [services|bugs|places]…
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cli: { type: 'string', default: fileURLToPath(new URL('../dist/cli.js', import.meta.url)) },
    misses: { type: 'boolean' },
  },
});

/** The wanted nodes must come first. Only a search may list others after them, and not if it was asked to count. */
function isRight(question, wanted, { mode, rows, row_count }) {
  const isRanking = mode === 'search' && wanted.length > 0 && !/how many|number of|^count/i.test(question);
  if (isRanking ? row_count < wanted.length : row_count !== wanted.length) return false;
  return rows.slice(0, wanted.length).every(({ n }) => wanted.includes(n.$node));
}

async function measure(name) {
  const { delta, questions } = await import(`./questions/${name}.mjs`);
  const client = new Client({ name: 'bench', version: '1' });
  const args = [options.cli, 'serve', '--mcp', '--modules', 'graph', '--ephemeral'];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { CLEW_FALKOR_URL: 'off' } }));
  const call = async (tool, input) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input });
    assert(!isError, `${JSON.stringify(input).slice(0, 200)}: ${content[0].text}`);
    return JSON.parse(content[0].text);
  };
  const verdictCounts = { right: 0, 'missed, and said so': 0, 'missed silently': 0, failed: 0 };
  try {
    await call('ingest_nodes', delta);
    for (const [query, pattern] of questions) {
      const [{ wanted }] = (
        await call('read_query', { cypher: `MATCH ${pattern} RETURN collect(DISTINCT id(n)) AS wanted` })
      ).rows;
      const { content, isError } = await client.callTool({ name: 'graph_rag', arguments: { query } });
      if (isError) {
        verdictCounts.failed++;
        if (options.misses) console.log(`failed: ${query} ${content[0].text}`);
        continue;
      }
      const reply = JSON.parse(content[0].text);
      const { cypher, params, snapshot_id: snapshot_uri, not_understood, rows } = reply;
      const again = await call('read_query', { cypher, params, snapshot_uri });
      assert.deepEqual(again.rows.slice(0, rows.length), rows, query);
      const miss = not_understood.length > 0 ? 'missed, and said so' : 'missed silently';
      const verdict = isRight(query, wanted, reply) ? 'right' : miss;
      verdictCounts[verdict]++;
      if (!options.misses || verdict === 'right') continue;
      console.log(`${verdict}: ${query} [${not_understood}] ${reply.row_count} rows for ${wanted.length}`);
      console.log(`  ${cypher} ${JSON.stringify(params)}`);
    }
  } finally {
    await client.close();
  }
  return verdictCounts;
}

const countsBySet = {};
for (const name of positionals.length > 0 ? positionals : ['services', 'bugs', 'places'])
  countsBySet[name] = await measure(name);
console.table(countsBySet);
