import { type ComponentChild, Fragment, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Token } from '../../../operations/views/highlight.ts';
import type { Line, Listing } from '../../../operations/views/listing.ts';
import { linkTo } from '../address.ts';
import { NoteCard } from './notes.tsx';

/** The browser lays out only the blocks that are near the screen. */
const BLOCK_LINES = 50;

interface SourceProps {
  path: string;
  lines: readonly Line[];
  current?: number;
  /** The numbers of the steps of a flow, by their lines. */
  steps?: ReadonlyMap<number, number>;
}

/** The lists beside the source hold the same links, so the keyboard needn't stop at every name. */
function tokenElement([text, tone, key]: Token): ComponentChild {
  if (key === undefined) return tone === 'plain' ? text : <span class={tone}>{text}</span>;
  return (
    <a class={tone} href={linkTo('symbol', { key })} title={key} tabIndex={-1}>
      {text}
    </a>
  );
}

export function Source({ path, lines, current, steps }: SourceProps): VNode {
  const texts = useMemo(() => lines.map(({ tokens }) => <code>{tokens.map(tokenElement)}</code>), [lines]);
  const lineElement = ({ number, notes, change }: Line, index: number): VNode => {
    const step = steps?.get(number);
    return (
      <Fragment key={number}>
        {index > 0 && lines[index - 1]!.number < number - 1 && <hr />}
        {notes?.map((note) => (
          <NoteCard key={note.id} note={note} />
        ))}
        <div class={number === current ? 'line current' : 'line'} data-step={step} data-change={change}>
          <a
            class="number"
            href={linkTo('file', { path, line: number })}
            data-number={number}
            tabIndex={-1}
            aria-hidden
          />
          {texts[index]}
        </div>
      </Fragment>
    );
  };
  const elements = lines.map(lineElement);
  const blocks = Array.from({ length: Math.ceil(lines.length / BLOCK_LINES) }, (_, block) =>
    elements.slice(block * BLOCK_LINES, (block + 1) * BLOCK_LINES),
  );
  return (
    <div class="source">
      {blocks.map((block, index) => (
        <div key={`${path} ${lines[0]?.number} ${index}`} class="block" style={{ '--lines': block.length }}>
          {block}
        </div>
      ))}
    </div>
  );
}

interface PagedSourceProps {
  path: string;
  listing: Listing;
  current: number | undefined;
  linkToLine: (line: number) => string;
}

export function PagedSource({
  path,
  listing: { lines, earlier, later },
  current,
  linkToLine,
}: PagedSourceProps): VNode {
  const pageLink = (line: number | undefined, label: string): ComponentChild =>
    line !== undefined && (
      <a class="more" href={linkToLine(line)}>
        {label}
      </a>
    );
  return (
    <section class="pane listing" aria-label="Source" tabIndex={0}>
      {pageLink(earlier, 'Earlier lines')}
      <Source path={path} lines={lines} current={current} />
      {pageLink(later, 'Later lines')}
    </section>
  );
}
