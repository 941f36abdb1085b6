import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../base/counts.ts';
import { Problem } from '../screen.tsx';
import { useShortcut } from '../shortcut.ts';
import type { Theme } from '../theme.tsx';
import { EntityCard } from './result-table.tsx';
import type { Entity, GraphNode, Subgraph } from './values.ts';

/** The layout's time grows with the square of the nodes. */
const MAX_NODES = 300;
const COLOURS = ['#e0562b', '#3d84d6', '#2f9e77', '#9a68d8', '#d3a020', '#d6568f', '#2aa5b8', '#84929f'];

interface ResultGraphProps {
  subgraph: Subgraph;
  isCode: boolean;
  theme: Theme;
}

function labelOf({ labels }: GraphNode): string {
  return labels.at(-1) ?? 'no label';
}

function withinLimit(subgraph: Subgraph): Subgraph {
  const nodes = subgraph.nodes.slice(0, MAX_NODES);
  const ids = new Set(nodes.map(({ $node }) => $node));
  return { nodes, relationships: subgraph.relationships.filter(({ start, end }) => ids.has(start) && ids.has(end)) };
}

export function ResultGraph({ subgraph: whole, isCode, theme }: ResultGraphProps): VNode {
  const canvas = useRef<HTMLDivElement>(null);
  const [selected, select] = useState<Entity | undefined>(undefined);
  const [failure, setFailure] = useState<string | undefined>(undefined);
  useShortcut('Escape', () => select(undefined));
  const subgraph = withinLimit(whole);
  const labels = [...new Set(subgraph.nodes.map(labelOf))];
  const colourOfLabel = (label: string): string => COLOURS[labels.indexOf(label) % COLOURS.length]!;
  useEffect(() => {
    let erase: (() => void) | undefined;
    let isWanted = true;
    select(undefined);
    const colourOf = (node: GraphNode): string => colourOfLabel(labelOf(node));
    import('./draw-graph.ts')
      .then(({ drawGraph }) => {
        if (isWanted) erase = drawGraph({ container: canvas.current!, subgraph, colourOf, onSelect: select });
      })
      .catch((error: unknown) => setFailure(`The graph could not be drawn (${String(error)}). Reload the page.`));
    return () => {
      isWanted = false;
      erase?.();
    };
  }, [whole, theme]);
  const summary = `${counted(subgraph.nodes.length, 'node')}, ${counted(subgraph.relationships.length, 'relationship')}`;
  return (
    <div class="drawing">
      {failure && <Problem message={failure} />}
      <div class="stage">
        <div class="canvas" ref={canvas} role="img" aria-label={`${summary}. The table has the same results.`} />
        <p class="legend">
          {labels.map((label) => (
            <span key={label} style={`--colour: ${colourOfLabel(label)}`}>
              {label}
            </span>
          ))}
          {summary}
          {whole.nodes.length > MAX_NODES && `, of ${counted(whole.nodes.length, 'node')}`}
        </p>
      </div>
      {selected && (
        <aside class="properties" aria-label="Properties">
          <button type="button" aria-label="Close" title="Close (Esc)" onClick={() => select(undefined)}>
            ×
          </button>
          <EntityCard entity={selected} isCode={isCode} />
        </aside>
      )}
    </div>
  );
}
