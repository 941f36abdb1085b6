import type { VNode } from 'preact';
import { counted } from '../../../base/counts.ts';
import type { Mention } from '../../../operations/views/mention.ts';
import { linkToMention } from '../address.ts';
import { InferredMark } from './mentions.tsx';

interface FlowProps {
  steps: readonly Mention[];
  /** Steps are numbered through all the flows of an answer. */
  firstNumber: number;
  current: number;
  onChoose: (step: number) => void;
}

/** A thread through the steps: solid for a call, dashed for a hop that is made at run time, and dotted if inferred. */
export function Flow({ steps, firstNumber, current, onChoose }: FlowProps): VNode {
  return (
    <section aria-label="Flow">
      <h2>
        Flow <span class="count">{counted(steps.length, 'step')}</span>
        <span class="keys">
          <kbd>j</kbd> <kbd>k</kbd>
        </span>
      </h2>
      <ol class="flow">
        {steps.map((step, index) => {
          const number = firstNumber + index;
          return (
            <li key={number} class={step.via === undefined ? undefined : 'dynamic'} data-inferred={step.isInferred}>
              {index > 0 && (
                <span class="thread">
                  {step.via} {step.isInferred && <InferredMark />}
                </span>
              )}
              <div class="step" aria-current={number === current ? 'step' : undefined}>
                <button type="button" data-step={number} onClick={() => onChoose(number)}>
                  <span class="name" title={step.name}>
                    {step.name}
                  </span>
                  <span class="place">
                    {step.file}:{step.line}
                  </span>
                </button>
                <a href={linkToMention(step)} aria-label={`Open ${step.name}`} title="Callers, callees and tests">
                  →
                </a>
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
