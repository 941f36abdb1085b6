// All that a page shows is in its URL's fragment, so plain links, sharing and the back button need nothing more.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { MarkedLine } from '../../operations/views/marked-line.ts';
import type { Mention } from '../../operations/views/mention.ts';

export type PageName = 'map' | 'file' | 'symbol' | 'ask' | 'app' | 'change' | 'notes' | 'memory';
export type Parameters = Readonly<Record<string, string | undefined>>;

export interface Address {
  page: string;
  parameters: Parameters;
}

export function linkTo(page: PageName, parameters: Readonly<Record<string, string | number | undefined>> = {}): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const query = new URLSearchParams(given).toString().replaceAll('%2F', '/');
  return query ? `#/${page}?${query}` : `#/${page}`;
}

export function linkToMention({ kind, key, file, line }: Mention): string {
  return kind === 'file'
    ? linkTo('file', { path: file, line: line > 1 ? line : undefined })
    : linkTo('symbol', { key, line });
}

export function goTo(link: string): void {
  location.hash = link;
}

export function lineIn({ line }: Parameters): number | undefined {
  return line !== undefined && /^\d{1,9}$/.test(line) ? Number(line) : undefined;
}

function currentAddress(): Address {
  const [, page, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { page: page || 'map', parameters: Object.fromEntries(new URLSearchParams(query)) };
}

function rewriteAddress(changes: Readonly<Record<string, string | number>>): void {
  const { page, parameters } = currentAddress();
  history.replaceState(history.state, '', linkTo(page as PageName, { ...parameters, ...changes }));
}

/** Changes some parameters within the same entry of the history. */
export function amendAddress(changes: Readonly<Record<string, string | number>>): void {
  rewriteAddress(changes);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Adds the mark of its line to the address, for a bookmark to keep. What the page shows stays the same. */
export function useMarkInAddress(marked: MarkedLine | undefined): void {
  useLayoutEffect(() => {
    const { parameters } = currentAddress();
    if (marked && !parameters['mark'] && lineIn(parameters) === marked.line) rewriteAddress({ mark: marked.mark });
  });
}

export function useAddress(): Address {
  const [address, setAddress] = useState(currentAddress);
  useEffect(() => {
    const update = (): void => setAddress(currentAddress());
    addEventListener('hashchange', update);
    update();
    return () => removeEventListener('hashchange', update);
  }, []);
  return address;
}
