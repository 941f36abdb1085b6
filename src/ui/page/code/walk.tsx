import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Excerpt } from '../../../operations/views/excerpts.ts';
import type { Mention } from '../../../operations/views/mention.ts';
import { amendAddress } from '../address.ts';
import { revealCurrent } from '../reveal.ts';
import { useShortcut } from '../shortcut.ts';
import { ExcerptCard } from './excerpt.tsx';
import { Flow } from './flow.tsx';

interface WalkProps {
  flows: readonly Mention[][];
  excerpts: readonly Excerpt[];
  step: number;
  /** What stands above the source. */
  lead?: ComponentChildren;
  /** What stands below the flows. */
  children: ComponentChildren;
}

/** Flows beside their source. Choosing a step brings its line into view. */
export function Walk({ flows, excerpts, step, lead, children }: WalkProps): VNode {
  const steps = flows.flat();
  const columns = useRef<HTMLDivElement>(null);
  // Choices are counted, since choosing the current step again must scroll, and coming back to one must not.
  const [choices, setChoices] = useState(0);
  const choose = (wanted: number): void => {
    if (!steps[wanted - 1]) return;
    amendAddress({ step: wanted });
    setChoices(choices + 1);
  };
  useShortcut('j', () => choose((step || 0) + 1));
  useShortcut('k', () => choose((step || 2) - 1));
  useLayoutEffect(() => {
    if (choices > 0) revealCurrent(columns.current!);
  }, [choices]);
  return (
    <div class="columns" ref={columns}>
      <aside class="pane side wide">
        {flows.map((flow, index) => (
          <Flow key={index} steps={flow} firstNumber={1 + steps.indexOf(flow[0]!)} current={step} onChoose={choose} />
        ))}
        {children}
      </aside>
      <section class="pane excerpts" aria-label="Source" tabIndex={0}>
        {lead}
        {excerpts.map((excerpt) => (
          <ExcerptCard key={excerpt.path} excerpt={excerpt} steps={steps} current={steps[step - 1]} />
        ))}
      </section>
    </div>
  );
}
