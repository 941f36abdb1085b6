import type { VNode } from 'preact';
import { counted } from '../../../base/counts.ts';
import type { Excerpt } from '../../../operations/views/excerpts.ts';
import type { Mention } from '../../../operations/views/mention.ts';
import { linkTo } from '../address.ts';
import { Crumbs } from '../crumbs.tsx';
import { Source } from './source.tsx';

interface ExcerptProps {
  excerpt: Excerpt;
  steps?: readonly Mention[];
  current?: Mention;
}

export function ExcerptCard({ excerpt: { path, lines, omitted = 0 }, steps = [], current }: ExcerptProps): VNode {
  const numbered = steps.flatMap(({ file, line }, index) => (file === path ? [[line, index + 1] as const] : []));
  // A line that several steps share bears the number of the first.
  const numbers = new Map(numbered.toReversed());
  return (
    <article class="excerpt" aria-label={path}>
      <h2>
        <Crumbs path={path} isFile line={lines[0]?.number} />
      </h2>
      <Source path={path} lines={lines} steps={numbers} current={current?.file === path ? current.line : undefined} />
      {omitted > 0 && (
        <a class="more" href={linkTo('file', { path, line: lines.at(-1)?.number })}>
          {counted(omitted, 'more line')} in the file
        </a>
      )}
    </article>
  );
}
