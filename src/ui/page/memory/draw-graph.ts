// Cytoscape is most of the page's weight, so this file is loaded only when a graph is first drawn.
import cytoscape from 'cytoscape';
import { captionOf, type Entity, type GraphNode, type Subgraph } from './values.ts';

const MAX_CAPTION_LENGTH = 32;
const MAX_FITTED_ZOOM = 1.3;
const PADDING = 44;
/** This many nodes fill the drawing at full size. More are spread further, and so seen from further away. */
const NODES_PER_SCREEN = 50;
const SMALLEST_SPREAD = 0.6;
/** With more relationships than this, their types would hide the drawing. */
const MAX_LABELLED = 80;

interface Drawing {
  container: HTMLElement;
  subgraph: Subgraph;
  colourOf: (node: GraphNode) => string;
  onSelect: (entity: Entity | undefined) => void;
}

/** A canvas knows no CSS, so it borrows the theme's colours from its container. */
function styleFor(container: HTMLElement, showsTypes: boolean): cytoscape.StylesheetJson {
  const { color, backgroundColor, borderTopColor, outlineColor, fontFamily } = getComputedStyle(container);
  const text = { 'font-family': fontFamily, 'text-outline-color': backgroundColor, 'text-outline-width': 2 };
  const node = { label: 'data(caption)', 'background-color': 'data(colour)', width: 24, height: 24, color };
  const line = { 'line-color': borderTopColor, 'target-arrow-color': borderTopColor, color: borderTopColor };
  return [
    { selector: 'node', style: { ...text, ...node, 'font-size': 12, 'text-valign': 'bottom', 'text-margin-y': 5 } },
    { selector: 'edge', style: { ...text, ...line, width: 1.2, 'font-size': 9, 'curve-style': 'bezier' } },
    { selector: 'edge', style: { 'target-arrow-shape': 'triangle', 'text-rotation': 'autorotate' } },
    { selector: showsTypes ? 'edge' : 'edge:selected', style: { label: 'data(type)' } },
    { selector: 'edge[?isInferred]', style: { 'line-style': 'dotted', width: 2 } },
    { selector: 'node:selected', style: { 'border-width': 3, 'border-color': outlineColor } },
    { selector: 'edge:selected', style: { 'line-color': outlineColor, 'target-arrow-color': outlineColor } },
  ];
}

function shortCaptionOf(node: GraphNode): string {
  const caption = captionOf(node);
  return caption.length > MAX_CAPTION_LENGTH ? `${caption.slice(0, MAX_CAPTION_LENGTH)}…` : caption;
}

/** Fits the drawing whenever its room changes. Once the reader has moved it, only what is selected is kept in view. */
function keepFitted(graph: cytoscape.Core, container: HTMLElement): ResizeObserver {
  let isMoved = false;
  const fit = (): void => {
    graph.resize();
    const selected = graph.elements(':selected');
    if (isMoved && selected.nonempty()) return void graph.center(selected);
    graph.fit(undefined, PADDING);
    if (graph.zoom() > MAX_FITTED_ZOOM) graph.zoom(MAX_FITTED_ZOOM).center();
  };
  graph.on('scrollzoom pinchzoom dragpan', () => (isMoved = true));
  const observer = new ResizeObserver(fit);
  observer.observe(container);
  return observer;
}

/** Returns the function that removes the drawing. */
export function drawGraph({ container, subgraph: { nodes, relationships }, colourOf, onSelect }: Drawing): () => void {
  const graph = cytoscape({
    container,
    style: styleFor(container, relationships.length <= MAX_LABELLED),
    elements: {
      nodes: nodes.map((entity) => ({
        data: { id: `n${entity.$node}`, caption: shortCaptionOf(entity), colour: colourOf(entity), entity },
      })),
      edges: relationships.map((entity) => ({
        data: {
          id: `r${entity.$rel}`,
          source: `n${entity.start}`,
          target: `n${entity.end}`,
          type: entity.type,
          isInferred: entity.properties['inferred'] === true,
          entity,
        },
      })),
    },
    layout: { name: 'circle' },
    maxZoom: 4,
  });
  const spread = Math.max(SMALLEST_SPREAD, Math.sqrt(nodes.length / NODES_PER_SCREEN));
  const boundingBox = { x1: 0, y1: 0, w: spread * container.clientWidth, h: spread * container.clientHeight };
  const spacing = { idealEdgeLength: () => 90, nodeRepulsion: () => 40_000, componentSpacing: 60, padding: PADDING };
  graph
    .layout({ name: 'cose', animate: false, numIter: 400, nodeDimensionsIncludeLabels: true, boundingBox, ...spacing })
    .run();
  const observer = keepFitted(graph, container);
  graph.on('tap', ({ target }) => onSelect(target === graph ? undefined : target.data('entity')));
  return () => {
    observer.disconnect();
    graph.destroy();
  };
}
