import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../base/counts.ts';
import { goTo, linkTo } from '../address.ts';
import { ExcerptCard } from '../code/excerpt.tsx';
import { MentionSection } from '../code/mentions.tsx';
import { Notices, Screen } from '../screen.tsx';
import { type Reply, useView } from '../use-view.ts';

const MAX_NAMED = 5;

function someOf(items: readonly string[], separator: string): string {
  const rest = items.length > MAX_NAMED ? [`and ${items.length - MAX_NAMED} more`] : [];
  return [...items.slice(0, MAX_NAMED), ...rest].join(separator);
}

function Reach({ change }: { change: Reply<'change'> }): VNode {
  const { reasonsToRunAll, unknownFiles, unshownFiles } = change;
  const notices = [
    reasonsToRunAll.length > 0 && `Run every test, because ${someOf(reasonsToRunAll, '; ')}.`,
    unknownFiles.length > 0 && `Deleted, or not in the index: ${someOf(unknownFiles, ', ')}.`,
  ];
  return (
    <>
      <Notices notices={notices.filter((notice) => notice !== false)} />
      <div class="columns">
        <aside class="pane side" aria-label="What it reaches">
          <MentionSection list={change.changed} />
          {change.boundaries.map((list) => (
            <MentionSection key={list.label} list={list} linkOf={({ key }) => linkTo('app', { key })} />
          ))}
          <MentionSection list={change.users} />
        </aside>
        <section class="pane excerpts" aria-label="Source" tabIndex={0}>
          {change.excerpts.map((excerpt) => (
            <ExcerptCard key={excerpt.path} excerpt={excerpt} />
          ))}
          {unshownFiles > 0 && <p class="aside">And {counted(unshownFiles, 'more file')}.</p>}
        </section>
        <aside class="pane side" aria-label="Tests">
          {change.tests.map((list) => (
            <MentionSection key={list.label} list={list} />
          ))}
        </aside>
      </div>
    </>
  );
}

/** How the working tree differs from a revision, what that reaches, and the tests to run. */
export function ChangePage({ since = 'HEAD' }: { since: string | undefined }): VNode {
  const [attempt, setAttempt] = useState(0);
  const loading = useView('change', { since }, { attempt });
  const compare = (event: SubmitEvent): void => {
    event.preventDefault();
    const wanted = String(new FormData(event.currentTarget as HTMLFormElement).get('since')).trim() || 'HEAD';
    if (wanted === since) setAttempt(attempt + 1);
    else goTo(linkTo('change', { since: wanted }));
  };
  return (
    <>
      <form class="heading" onSubmit={compare}>
        <h1>Change since</h1>
        <input key={since} type="text" class="field" name="since" aria-label="Revision" defaultValue={since} />
        <button class="more">Compare</button>
        {loading.data && <span class="facts">{counted(loading.data.files, 'changed file')}</span>}
      </form>
      <Screen loading={loading} titleOf={() => `Change since ${since}`}>
        {(change) =>
          change.files > 0 ? (
            <Reach change={change} />
          ) : (
            <section class="questions" aria-label="No change">
              <h2>The working tree is the same as {since}.</h2>
              <a href={linkTo('change', { since: `${since}~1` })}>Compare it with the commit before</a>
            </section>
          )
        }
      </Screen>
    </>
  );
}
