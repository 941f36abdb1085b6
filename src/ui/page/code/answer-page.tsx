import type { VNode } from 'preact';
import { linkTo } from '../address.ts';
import { Notices, Screen } from '../screen.tsx';
import { type Reply, useView } from '../use-view.ts';
import { MentionSection } from './mentions.tsx';
import { Overview } from './overview.tsx';
import { Walk } from './walk.tsx';

function Questions({ label, questions }: { label: string; questions: readonly string[] }): VNode | null {
  if (questions.length === 0) return null;
  return (
    <section class="questions" aria-label={label}>
      <h2>{label}</h2>
      {questions.map((q) => (
        <a key={q} href={linkTo('ask', { q })}>
          {q}
        </a>
      ))}
    </section>
  );
}

function Answer({ answer, step }: { answer: Reply<'answer'>; step: number }): VNode {
  const { map, flows, excerpts, dependents, related, nearestNames, examples } = answer;
  const shown = excerpts.flatMap(({ symbols }) => symbols);
  const lead = (
    <>
      {map.length > 0 && <Overview lines={map} />}
      <Questions label="Nearest names" questions={nearestNames} />
      <Questions label="Questions to try" questions={examples} />
    </>
  );
  return (
    <Walk flows={flows} excerpts={excerpts} step={step} lead={lead}>
      {flows.length === 0 && shown.length > 0 && (
        <MentionSection list={{ label: 'In this answer', mentions: shown, omitted: 0 }} />
      )}
      {dependents.map(({ name, lists }, index) => (
        <div class="group" key={index}>
          <h2>
            What depends on <span class="name">{name}</span>
          </h2>
          {lists.map((list) => (
            <MentionSection key={list.label} list={list} />
          ))}
        </div>
      ))}
      {related.map((list) => (
        <MentionSection key={list.label} list={list} />
      ))}
    </Walk>
  );
}

export function AnswerPage({ query, step }: { query: string; step: number }): VNode {
  return (
    <Screen loading={useView('answer', { query })} titleOf={() => query}>
      {(answer) => (
        <>
          <Notices notices={answer.notices} />
          <Answer answer={answer} step={step} />
        </>
      )}
    </Screen>
  );
}
