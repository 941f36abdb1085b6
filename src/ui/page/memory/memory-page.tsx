import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { counted } from '../../../base/counts.ts';
import { goTo, linkTo, type Parameters } from '../address.ts';
import { Problem } from '../screen.tsx';
import type { Theme } from '../theme.tsx';
import { type Reply, useView } from '../use-view.ts';
import { ResultGraph } from './result-graph.tsx';
import { ResultTable } from './result-table.tsx';
import { CODE_QUERIES, EVERYTHING, Starters } from './starters.tsx';
import { subgraphOf } from './values.ts';

const GRAPHS = { '': 'Memory', routing: 'Routing and notes', code: 'Code index' };
const TIME = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

interface ChoiceProps {
  label: string;
  value: string;
  options: Readonly<Record<string, string>>;
  onChoose: (value: string) => void;
}

function Choice({ label, value, options, onChoose }: ChoiceProps): VNode {
  return (
    <section class="choice">
      <h2>{label}</h2>
      <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
        {Object.entries(options).map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </section>
  );
}

function snapshotOptions(snapshots: Reply<'history'>, chosen: string | undefined): Record<string, string> {
  const options: Record<string, string> = { '': 'Newest' };
  for (const { seq, time, uri } of snapshots) {
    options[uri] = seq === 0 ? '0 · empty' : `${seq} · ${TIME.format(new Date(time))}`;
  }
  if (chosen !== undefined) options[chosen] ??= chosen;
  return options;
}

interface CypherBoxProps {
  text: string;
  onEdit: (text: string) => void;
  onRun: (text: string) => void;
}

function CypherBox({ text, onEdit, onRun }: CypherBoxProps): VNode {
  return (
    <div class="cypher">
      <textarea
        aria-label="Cypher"
        rows={Math.min(12, Math.max(3, text.split('\n').length))}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => onEdit(currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === 'Enter' && (ctrlKey || metaKey)) onRun(currentTarget.value);
        }}
      />
      <button type="button" title="Ctrl+Enter" onClick={() => onRun(text)}>
        Run
      </button>
    </div>
  );
}

interface ResultProps {
  result: Reply<'rows'>;
  parameters: Parameters;
  theme: Theme;
}

function Result({ result, parameters, theme }: ResultProps): VNode {
  const { rows, total } = result;
  const subgraph = useMemo(() => subgraphOf(rows.flatMap((row) => Object.values(row))), [rows]);
  const canDraw = subgraph.nodes.length > 0;
  const usual = subgraph.relationships.length > 0 ? 'graph' : 'table';
  const isDrawn = canDraw && (parameters['as'] ?? usual) === 'graph';
  const isCode = parameters['graph'] === 'code';
  return (
    <>
      <div class="result-bar">
        <nav aria-label="Form of the results">
          <a href={linkTo('memory', { ...parameters, as: 'table' })} aria-current={!isDrawn}>
            Table
          </a>
          {canDraw && (
            <a href={linkTo('memory', { ...parameters, as: 'graph' })} aria-current={isDrawn}>
              Graph
            </a>
          )}
        </nav>
        <span role="status">{`${rows.length < total ? `The first ${rows.length} of ` : ''}${counted(total, 'row')}`}</span>
      </div>
      {isDrawn ? (
        <ResultGraph subgraph={subgraph} isCode={isCode} theme={theme} />
      ) : (
        <ResultTable result={result} isCode={isCode} />
      )}
    </>
  );
}

export function MemoryPage({ parameters, theme }: Omit<ResultProps, 'result'>): VNode {
  const { graph = '', at } = parameters;
  const [isCode, routing] = [graph === 'code', graph === 'routing'];
  const cypher = parameters['q'] ?? (isCode ? CODE_QUERIES['Class hierarchy'] : EVERYTHING);
  const [attempt, setAttempt] = useState(0);
  const [draft, setDraft] = useState(cypher);
  useLayoutEffect(() => setDraft(cypher), [cypher, graph, at]);
  // Whenever a query runs, it may see new writes, so what stands beside it is read again too.
  const withEachRun = { attempt: `${attempt} ${at} ${cypher}` };
  const snapshots = useView('history', isCode ? undefined : { routing }, withEachRun).data;
  const schema = useView('schema', isCode ? undefined : { routing, snapshot_uri: at }, withEachRun).data;
  const { data, error, isPending } = useView('rows', { cypher, code: isCode, routing, snapshot_uri: at }, { attempt });
  const linkOf = (q: string): string => linkTo('memory', { graph, at, q });
  useEffect(() => {
    document.title = 'Memory · Clew';
  }, []);
  return (
    <div class="screen" aria-busy={isPending}>
      <div class="columns">
        <aside class="pane side">
          <Choice
            label="Graph"
            value={graph}
            options={GRAPHS}
            onChoose={(chosen) => goTo(linkTo('memory', { graph: chosen }))}
          />
          {snapshots && (
            <Choice
              label="Snapshot"
              value={at ?? ''}
              options={snapshotOptions(snapshots, at)}
              onChoose={(chosen) => goTo(linkTo('memory', { ...parameters, q: draft, at: chosen }))}
            />
          )}
          <Starters schema={schema} isCode={isCode} linkOf={linkOf} />
        </aside>
        <section class="results" aria-label="Query">
          <CypherBox
            text={draft}
            onEdit={setDraft}
            onRun={(text) => (text === cypher ? setAttempt(attempt + 1) : goTo(linkOf(text)))}
          />
          {error !== undefined && <Problem message={error} />}
          {data && <Result result={data} parameters={parameters} theme={theme} />}
        </section>
      </div>
    </div>
  );
}
