import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Address, goTo, linkTo, linkToMention } from './address.ts';
import { KindBadge } from './code/mentions.tsx';
import { useShortcut } from './shortcut.ts';
import { useView } from './use-view.ts';

const TYPING_PAUSE_MS = 90;
const COULD_BE_NAME = /^\S{2,200}$/;
const NONE = -1;

/** Enter asks the question. While the text could be a name, the symbols and files that have it are offered too. */
export function QuestionBox({ address }: { address: Address }): VNode {
  const asked = address.page === 'ask' ? (address.parameters['q'] ?? '') : '';
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState(asked);
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(NONE);
  const wanted = isOpen && COULD_BE_NAME.test(text.trim()) ? { text } : undefined;
  // While a list is pending, the one on show is for earlier text. Keys count for the list that is coming.
  const { data: suggestions = [], isPending } = useView('names', wanted, { delayMs: TYPING_PAUSE_MS });
  const [isEntered, setEntered] = useState(false);
  const position = Math.min(active, suggestions.length - 1);
  const chosen = isPending ? undefined : suggestions[position];
  useLayoutEffect(() => setText(asked), [address]);
  useShortcut('/', () => {
    input.current?.focus();
    input.current?.select();
  });

  const leaveFor = (link: string): void => {
    setOpen(false);
    goTo(link);
  };
  const submit = (): void => {
    setEntered(false);
    if (chosen) leaveFor(linkToMention(chosen));
    else if (text.trim() !== '') leaveFor(linkTo('ask', { q: text.trim() }));
  };
  useLayoutEffect(() => {
    if (isEntered && !isPending) submit();
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    const from = isPending ? active : position;
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') setActive(from + 1);
    else if (event.key === 'ArrowUp') setActive(Math.max(from - 1, NONE));
    else if (event.key === 'Escape') input.current?.blur();
    else if (event.key !== 'Enter') return;
    else if (isPending && active !== NONE) setEntered(true);
    else submit();
    event.preventDefault();
  };
  return (
    <div class="question" role="search">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label="Question"
        aria-expanded={suggestions.length > 0}
        aria-controls="suggestions"
        aria-activedescendant={chosen && `suggestion-${position}`}
        placeholder="Ask about the code, or type a name"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setActive(NONE);
          setEntered(false);
          setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => {
          setEntered(false);
          setOpen(false);
        }}
      />
      <kbd aria-hidden="true">/</kbd>
      <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden={suggestions.length === 0}>
        {suggestions.map((mention, index) => (
          <li
            key={mention.key}
            id={`suggestion-${index}`}
            role="option"
            aria-selected={mention === chosen}
            onMouseDown={() => leaveFor(linkToMention(mention))}
          >
            <KindBadge kind={mention.kind} />
            <span class="name">{mention.name}</span>
            <span class="place">{mention.file}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
