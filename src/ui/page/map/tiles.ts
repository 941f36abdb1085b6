import { hierarchy, type HierarchyRectangularNode, treemap, treemapSquarify } from 'd3-hierarchy';
import type { Area } from '../../../operations/views/folder.ts';

const HEADER_HEIGHT = 22;
const GAP = 3;
/** A folder is opened only if what it holds would be large enough to read. */
const SMALLEST_OPEN = { width: 110, height: 80, areaPerPart: 1100 };
const MAX_DEPTH = 3;
const SMALLEST_SIDE = 3;
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 245;

export interface Tile {
  area: Area;
  x: number;
  y: number;
  width: number;
  height: number;
  depth: number;
  hue: number;
  isOpen: boolean;
}

function tilesOf(node: HierarchyRectangularNode<Area>, hueOf: (area: Area) => number, inherited?: number): Tile[] {
  const { data: area, depth, x0: x, y0: y, children = [] } = node;
  const [width, height] = [node.x1 - x, node.y1 - y];
  if (Math.min(width, height) < SMALLEST_SIDE) return [];
  const hasRoom =
    width >= SMALLEST_OPEN.width &&
    height >= SMALLEST_OPEN.height &&
    width * height >= children.length * SMALLEST_OPEN.areaPerPart;
  const isOpen = children.length > 0 && hasRoom && depth < MAX_DEPTH;
  const hue = inherited ?? hueOf(area);
  // A folder that is most of the map would make it all one colour, so its parts get their own.
  const passedOn = area.lines > node.ancestors().at(-1)!.value! / 2 ? undefined : hue;
  const inner = isOpen ? children.flatMap((child) => tilesOf(child, hueOf, passedOn)) : [];
  return [{ area, x, y, width, height, depth, hue, isOpen }, ...inner];
}

/** Each area gets room by its lines. Outer tiles come before those in them. */
export function layOut(areas: Area[], width: number, height: number): Tile[] {
  const whole: Area = { path: '', name: '', isFolder: true, files: 0, lines: 0, parts: areas };
  const root = hierarchy(whole, ({ parts }) => parts).sum(({ parts, lines }) => (parts ? 0 : Math.max(1, lines)));
  const layout = treemap<Area>()
    .tile(treemapSquarify.ratio(1.3))
    .size([width, height])
    .round(true)
    .paddingInner(GAP)
    .paddingOuter(({ depth }) => (depth === 0 ? 0 : GAP))
    .paddingTop(({ depth }) => (depth === 0 ? 0 : HEADER_HEIGHT));
  let folders = 0;
  const hueOf = ({ isFolder }: Area): number => (FIRST_HUE + (isFolder ? GOLDEN_ANGLE * folders++ : 0)) % 360;
  return (layout(root).children ?? []).flatMap((node) => tilesOf(node, hueOf));
}

/** The innermost tiles that hold the used files, with the edges into each, most first. */
export function usedTiles(tiles: readonly Tile[], uses: readonly { path: string; edges: number }[]): [Tile, number][] {
  const totals = new Map<Tile, number>();
  for (const { path, edges } of uses) {
    const tile = tiles.findLast(({ area }) => path === area.path || path.startsWith(`${area.path}/`));
    if (tile) totals.set(tile, (totals.get(tile) ?? 0) + edges);
  }
  return [...totals].toSorted(([, a], [, b]) => b - a);
}
