import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { counted, figure } from '../../../base/counts.ts';
import type { Area } from '../../../operations/views/folder.ts';
import { useView } from '../use-view.ts';
import { layOut, type Tile, usedTiles } from './tiles.ts';

const POINTING_PAUSE_MS = 120;
const MAX_ARROWS = 8;
const SMALLEST_NAMED = { width: 34, height: 18 };
const SMALLEST_MEASURED = { width: 64, height: 44 };

interface TreemapProps {
  areas: Area[];
  showsAll: boolean;
  linkOf: (area: Area) => string;
}

function fits({ width, height }: Tile, least: { width: number; height: number }): boolean {
  return width >= least.width && height >= least.height;
}

function sizeOf({ isFolder, files, lines }: Area): string {
  return isFolder ? `${counted(files, 'file')}, ${counted(lines, 'line')}` : counted(lines, 'line');
}

function centreOf({ x, y, width, height }: Tile): [x: number, y: number] {
  return [x + width / 2, y + height / 2];
}

function Arrows({ from, to }: { from: Tile; to: readonly [Tile, number][] }): VNode {
  const [x, y] = centreOf(from);
  return (
    <svg class="arrows" aria-hidden="true">
      <marker
        id="arrowhead"
        viewBox="0 0 10 10"
        refX="5"
        refY="5"
        markerWidth="12"
        markerHeight="12"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <polygon points="0,0 10,5 0,10" />
      </marker>
      {to.map(([tile, edges]) => {
        const [endX, endY] = centreOf(tile);
        const bend = `${(x + endX) / 2 + (endY - y) / 6} ${(y + endY) / 2 - (endX - x) / 6}`;
        const width = 1 + 3 * Math.sqrt(edges / to[0]![1]);
        return <path key={tile.area.path} d={`M${x} ${y}Q${bend} ${endX} ${endY}`} stroke-width={width} />;
      })}
      {to.length > 0 && <circle cx={x} cy={y} r="5" />}
    </svg>
  );
}

export function Treemap({ areas, showsAll, linkOf }: TreemapProps): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const [pointedPath, point] = useState<string | undefined>(undefined);
  useLayoutEffect(() => {
    const measure = (): void => setSize([frame.current!.clientWidth, frame.current!.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(frame.current!);
    measure();
    return () => observer.disconnect();
  }, []);
  const tiles = useMemo(() => layOut(areas, width, height), [areas, width, height]);
  const pointed = tiles.find(({ area }) => area.path === pointedPath);
  const uses = useView('uses', pointed && { path: pointed.area.path, all: showsAll }, { delayMs: POINTING_PAUSE_MS });
  const used = usedTiles(tiles, uses.isPending ? [] : (uses.data ?? []))
    .filter(([tile]) => !pointedPath?.startsWith(`${tile.area.path}/`))
    .slice(0, MAX_ARROWS);
  const usedNames = used.map(([{ area }]) => area.name).join(', ');
  return (
    <section class="map" aria-label="Map">
      <div class="tiles" ref={frame} onPointerLeave={() => point(undefined)}>
        {tiles.map((tile) => {
          const { area, isOpen } = tile;
          const isUsed = used.some(([other]) => other === tile);
          return (
            <a
              key={area.path}
              class={['tile', area.isFolder && 'folder', isOpen && 'open', isUsed && 'used'].filter(Boolean).join(' ')}
              href={linkOf(area)}
              aria-label={area.path}
              tabIndex={fits(tile, SMALLEST_NAMED) ? 0 : -1}
              style={`--hue: ${tile.hue}; left: ${tile.x}px; top: ${tile.y}px; width: ${tile.width}px; height: ${tile.height}px`}
              onPointerEnter={() => point(area.path)}
              onFocus={() => point(area.path)}
              onBlur={() => point(undefined)}
            >
              {fits(tile, SMALLEST_NAMED) && <span>{area.isFolder ? `${area.name}/` : area.name}</span>}
              {fits(tile, SMALLEST_MEASURED) && <small>{figure(area.lines)}</small>}
            </a>
          );
        })}
        {pointed && <Arrows from={pointed} to={used} />}
      </div>
      <p class="caption" role="status">
        {pointed ? (
          <>
            <strong>{pointed.area.path}</strong> {sizeOf(pointed.area)}
            {usedNames && ` · uses ${usedNames}`}
          </>
        ) : (
          'Tiles are sized by lines. Point at one to see what it uses, and choose it to go in.'
        )}
      </p>
    </section>
  );
}
