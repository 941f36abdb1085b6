import type { VNode } from 'preact';
import type { MentionList } from '../../../operations/views/mention.ts';
import { linkTo, linkToMention, useMarkInAddress } from '../address.ts';
import { Crumbs } from '../crumbs.tsx';
import { Notices, Screen } from '../screen.tsx';
import { useView } from '../use-view.ts';
import { LINE_IS_GONE } from '../wording.ts';
import { KindBadge, MentionSection } from './mentions.tsx';
import { NoteSection } from './notes.tsx';
import { PagedSource } from './source.tsx';

function sectionsOf(lists: readonly MentionList[], owner: string): VNode[] {
  return lists.map((list) => <MentionSection key={`${owner} ${list.label}`} list={list} />);
}

/** What leads to a symbol is on its left, and what it leads to on its right. */
export function SymbolPage({ symbolKey: key, line, mark }: { symbolKey: string; line?: number; mark?: string }): VNode {
  const loading = useView('symbol', { key, line, mark });
  useMarkInAddress(loading.isPending ? undefined : loading.data?.marked);
  return (
    <Screen loading={loading} titleOf={({ name }) => name}>
      {(symbol) => (
        <>
          <header class="heading">
            <h1>
              <KindBadge kind={symbol.kind} />
              {symbol.name}
            </h1>
            <span class="facts">
              {symbol.kind}{' '}
              {symbol.owner && (
                <>
                  of <a href={linkToMention(symbol.owner)}>{symbol.owner.name}</a>{' '}
                </>
              )}
              in <Crumbs path={symbol.file} isFile line={symbol.line} />
            </span>
          </header>
          <Notices notices={mark && !symbol.marked && !loading.isPending ? [LINE_IS_GONE] : []} />
          <div class="columns">
            <aside class="pane side" aria-label="What leads here">
              {sectionsOf(symbol.incoming, symbol.key)}
            </aside>
            <PagedSource
              path={symbol.file}
              listing={symbol.listing}
              current={symbol.marked?.line}
              linkToLine={(wanted) => linkTo('symbol', { key, line: wanted })}
            />
            <aside class="pane side" aria-label="What it leads to">
              <NoteSection list={symbol.notes} />
              {sectionsOf(symbol.outgoing, symbol.key)}
            </aside>
          </div>
        </>
      )}
    </Screen>
  );
}
