import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { currentEntry, updateEntry } from './history-entry.ts';
import { revealCurrent } from './reveal.ts';
import type { Loading } from './use-view.ts';

const SAVE_DELAY_MS = 150;

interface ScreenProps<Data> {
  loading: Loading<Data>;
  titleOf: (data: Data) => string;
  children: (data: Data) => ComponentChildren;
}

function panesIn(screen: HTMLElement): HTMLElement[] {
  return [...screen.querySelectorAll<HTMLElement>('.pane')];
}

/** Scrolls the panes to where this entry of the history left them, and keeps the entry up to date. */
function keepPositions(screen: HTMLElement): () => void {
  const { id, positions } = currentEntry();
  panesIn(screen).forEach((pane, index) => (pane.scrollTop = positions?.[index] ?? 0));
  if (!positions) revealCurrent(screen);
  const save = (): void => {
    if (currentEntry().id === id) updateEntry({ positions: panesIn(screen).map(({ scrollTop }) => scrollTop) });
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_DELAY_MS);
  };
  const listening = new AbortController();
  screen.addEventListener('scroll', saveSoon, { capture: true, signal: listening.signal });
  screen.addEventListener('click', save, { capture: true, signal: listening.signal });
  return () => {
    clearTimeout(timer);
    listening.abort();
  };
}

export function Problem({ message }: { message: string }): VNode {
  return (
    <p class="problem" role="alert">
      {message}
    </p>
  );
}

export function Notices({ notices }: { notices: readonly string[] }): VNode | null {
  if (notices.length === 0) return null;
  return (
    <div class="notices" role="status">
      {notices.map((notice) => (
        <p key={notice}>{notice}</p>
      ))}
    </div>
  );
}

/** A page's content once it has come. Until then, what was there before stays. */
export function Screen<Data>({ loading: { data, error, isPending }, titleOf, children }: ScreenProps<Data>): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (isPending ? undefined : keepPositions(element.current!)),
    [data, isPending, currentEntry().id],
  );
  useEffect(() => {
    document.title = data === undefined ? 'Clew' : `${titleOf(data)} · Clew`;
  }, [data]);
  return (
    <div class="screen" ref={element} aria-busy={isPending}>
      {error !== undefined && <Problem message={error} />}
      {data !== undefined && children(data)}
    </div>
  );
}
