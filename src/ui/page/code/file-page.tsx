import type { VNode } from 'preact';
import { nameOf } from '../../../code/files/paths.ts';
import { counted, figure } from '../../../base/counts.ts';
import { linkTo, useMarkInAddress } from '../address.ts';
import { Crumbs } from '../crumbs.tsx';
import { Notices, Screen } from '../screen.tsx';
import { type Reply, useView } from '../use-view.ts';
import { LINE_IS_GONE } from '../wording.ts';
import { KindBadge, MentionSection, Omitted } from './mentions.tsx';
import { NoteSection } from './notes.tsx';
import { PagedSource } from './source.tsx';

/** Few, so that the outline below them starts within sight. */
const USES_AT_FIRST = 5;

function Outline({ outline, unlisted }: Pick<Reply<'file'>, 'outline' | 'unlisted'>): VNode {
  return (
    <section aria-label="Symbols">
      <h2>
        Symbols <span class="count">{figure(outline.length + unlisted)}</span>
      </h2>
      <ul>
        {outline.map(({ key, kind, name, line, depth }) => (
          <li key={key} style={{ paddingLeft: `${depth}rem` }}>
            <a class="mention" href={linkTo('symbol', { key })}>
              <KindBadge kind={kind} />
              <span class="name">{name}</span>
              <span class="place">{line}</span>
            </a>
          </li>
        ))}
      </ul>
      <Omitted amount={unlisted} />
    </section>
  );
}

export function FilePage({ path, line, mark }: { path: string; line?: number; mark?: string }): VNode {
  const loading = useView('file', { path, line, mark });
  useMarkInAddress(loading.isPending ? undefined : loading.data?.marked);
  return (
    <Screen loading={loading} titleOf={(file) => nameOf(file.path)}>
      {(file) => (
        <>
          <header class="heading">
            <h1>
              <Crumbs path={file.path} isFile />
            </h1>
            <span class="facts">
              {[file.language, file.role, counted(file.lineCount, 'line')].filter(Boolean).join(' · ')}
            </span>
          </header>
          <Notices notices={mark && !file.marked && !loading.isPending ? [LINE_IS_GONE] : []} />
          <div class="columns">
            <aside class="pane side" key={file.path}>
              {file.notes.length > 0 && <NoteSection list={{ notes: file.notes, omitted: 0 }} />}
              {file.uses.mentions.length > 0 && <MentionSection list={file.uses} shownAtFirst={USES_AT_FIRST} />}
              <Outline outline={file.outline} unlisted={file.unlisted} />
            </aside>
            <PagedSource
              path={file.path}
              listing={file.listing}
              current={file.marked?.line}
              linkToLine={(wanted) => linkTo('file', { path, line: wanted })}
            />
          </div>
        </>
      )}
    </Screen>
  );
}
