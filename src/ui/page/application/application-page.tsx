import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Mention, MentionList } from '../../../operations/views/mention.ts';
import { amendAddress, linkTo, linkToMention, type Parameters } from '../address.ts';
import { MentionSection } from '../code/mentions.tsx';
import { Walk } from '../code/walk.tsx';
import { reveal } from '../reveal.ts';
import { Screen } from '../screen.tsx';
import { type Reply, useView } from '../use-view.ts';

const MAX_LISTED = 500;

/** Those that have every word in their name, their handler's or their file's. */
function listsMatching(application: Reply<'application'>, find: string): MentionList[] {
  const words = find.toLowerCase().split(/\s+/);
  const matches = ({ name, detail = '', file }: Mention): boolean =>
    words.every((word) => `${name} ${detail} ${file}`.toLowerCase().includes(word));
  return Object.entries(application).map(([label, all]) => {
    const found = all.filter(matches);
    return { label, mentions: found.slice(0, MAX_LISTED), omitted: Math.max(0, found.length - MAX_LISTED) };
  });
}

function ChosenFlow({ subject: key, parameters }: { subject: string; parameters: Parameters }): VNode {
  const { from, to, find, step } = parameters;
  const linkWith = (end: Parameters): string => linkTo('app', { key, from, to, find, ...end });
  return (
    <Screen loading={useView('flow', { key, from, to })} titleOf={({ subject }) => subject.name}>
      {(flow) => (
        <Walk flows={[flow.steps]} excerpts={flow.excerpts} step={Number(step)}>
          {flow.tables && (
            <MentionSection list={flow.tables} current={flow.to} linkOf={(table) => linkWith({ to: table.key })} />
          )}
          <MentionSection list={flow.starts} current={flow.from} linkOf={(start) => linkWith({ from: start.key })} />
          <a class="more" href={linkToMention(flow.subject)}>
            All callers and tests of {flow.subject.name}
          </a>
        </Walk>
      )}
    </Screen>
  );
}

/** The routes, jobs and tables side by side, or, once one is chosen, in a list beside its flow. */
export function ApplicationPage({ parameters }: { parameters: Parameters }): VNode {
  const { key, find = '' } = parameters;
  const loading = useView('application', {});
  const lists = loading.data ? listsMatching(loading.data, find) : [];
  const index = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(index.current?.querySelector('[aria-current]'), 'nearest'), [loading.data, key]);
  const sectionOf = (list: MentionList): VNode => (
    <MentionSection
      key={list.label}
      list={list}
      current={key}
      linkOf={(mention) => linkTo('app', { key: mention.key, find })}
      shownAtFirst={MAX_LISTED}
      whenEmpty={find.trim() === '' ? undefined : 'None matches.'}
    />
  );
  return (
    <>
      <header class="heading">
        <h1>
          <a href={linkTo('app', { find })}>Application</a>
        </h1>
        <input
          type="text"
          class="field"
          aria-label="Find a route, a job or a table"
          placeholder="Find a route, a job or a table"
          spellcheck={false}
          value={find}
          onInput={({ currentTarget }) => amendAddress({ find: currentTarget.value })}
        />
      </header>
      {key === undefined ? (
        <Screen loading={loading} titleOf={() => 'Application'}>
          {() => (
            <div class="columns inventory">
              {lists.map((list) => (
                <div key={list.label} class={list.mentions.length > 0 ? 'pane side' : 'pane side vacant'}>
                  {sectionOf(list)}
                </div>
              ))}
            </div>
          )}
        </Screen>
      ) : (
        <div class="columns chosen">
          <aside class="pane side" ref={index}>
            {lists.map(sectionOf)}
          </aside>
          <ChosenFlow subject={key} parameters={parameters} />
        </div>
      )}
    </>
  );
}
