import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { figure } from '../../../base/counts.ts';
import type { Mention, MentionList } from '../../../operations/views/mention.ts';
import { linkToMention } from '../address.ts';
import { currentEntry, updateEntry } from '../history-entry.ts';
import { shortPathOf } from '../wording.ts';

const SHOWN_AT_FIRST = 12;

export function KindBadge({ kind }: { kind: Mention['kind'] }): VNode {
  return <span class="kind" data-kind={kind} data-letter={kind === 'file' ? '≡' : kind[0]} title={kind} />;
}

export function Omitted({ amount }: { amount: number }): VNode | null {
  return amount > 0 ? <p class="aside">And {figure(amount)} more.</p> : null;
}

export function InferredMark(): VNode {
  return (
    <span class="inferred" title="This rests on a name or a literal alone, and may be wrong">
      inferred
    </span>
  );
}

function MentionLink({ mention, href, isCurrent }: { mention: Mention; href: string; isCurrent: boolean }): VNode {
  const { kind, name, file, line, detail, via, isInferred } = mention;
  const title = [name, `${file}:${line}`, detail].filter(Boolean).join('\n');
  return (
    <a class="mention" href={href} title={title} aria-current={isCurrent || undefined}>
      <KindBadge kind={kind} />
      <span class="name">{name}</span>
      <span class="place">{kind === 'file' ? file.slice(0, -name.length) : `${shortPathOf(file)}:${line}`}</span>
      {(detail || via || isInferred) && (
        <span class="detail">
          {via !== undefined && <em>{via}</em>}
          {isInferred && <InferredMark />}
          {detail}
        </span>
      )}
    </a>
  );
}

/** Whether a list is unfolded, which the entry of the history keeps. */
function useUnfolded(id: string): [isOpen: boolean, toggle: () => void] {
  const [, redraw] = useState({});
  const toggle = (): void => {
    const { unfolded = [] } = currentEntry();
    updateEntry({ unfolded: unfolded.includes(id) ? unfolded.filter((other) => other !== id) : [...unfolded, id] });
    redraw({});
  };
  return [currentEntry().unfolded?.includes(id) ?? false, toggle];
}

interface SectionProps {
  list: MentionList;
  linkOf?: (mention: Mention) => string;
  /** The key of the one that is chosen. */
  current?: string;
  shownAtFirst?: number;
  whenEmpty?: string;
}

export function MentionSection({
  list: { label, mentions, omitted },
  linkOf = linkToMention,
  current,
  shownAtFirst = SHOWN_AT_FIRST,
  whenEmpty = 'None that the index knows of.',
}: SectionProps): VNode {
  const [isOpen, toggle] = useUnfolded(`${label} ${mentions[0]?.key}`);
  const shown = mentions.filter(({ key }, index) => isOpen || index < shownAtFirst || key === current);
  const hasOwnCount = /^\d/.test(label);
  return (
    <section aria-label={label}>
      <h2>
        {label} {!hasOwnCount && <span class="count">{figure(mentions.length + omitted)}</span>}
      </h2>
      <ul>
        {shown.map((mention) => (
          <li key={`${mention.key} ${mention.line}`}>
            <MentionLink mention={mention} href={linkOf(mention)} isCurrent={mention.key === current} />
          </li>
        ))}
      </ul>
      {mentions.length + omitted === 0 && <p class="aside">{whenEmpty}</p>}
      {(isOpen || shown.length < mentions.length) && (
        <button type="button" class="more" aria-expanded={isOpen} onClick={toggle}>
          {isOpen ? 'Show fewer' : `Show ${mentions.length - shown.length} more`}
        </button>
      )}
      {shown.length === mentions.length && <Omitted amount={omitted} />}
    </section>
  );
}
