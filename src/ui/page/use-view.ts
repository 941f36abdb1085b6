import { useEffect, useState } from 'preact/hooks';
import type * as z from 'zod';
import type { VIEWS } from '../../operations/views/views.ts';

type Views = typeof VIEWS;
export type Reply<Name extends keyof Views> = Awaited<ReturnType<Views[Name]['run']>>;

export interface Loading<Data> {
  /** While a request is under way, these are still those of the one before. */
  data?: Data;
  error?: string;
  isPending: boolean;
}

interface RequestOptions {
  /** Waits this long first, for input that changes quickly. */
  delayMs?: number;
  /** A new value asks the same again. */
  attempt?: number | string;
}

async function request<Data>(
  name: string,
  body: string,
  signal: AbortSignal,
): Promise<Omit<Loading<Data>, 'isPending'>> {
  try {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`/views/${name}`, { method: 'POST', headers, body, signal });
    const json: unknown = await response.json();
    return response.ok ? { data: json as Data } : { error: (json as { error: { message: string } }).error.message };
  } catch (error) {
    return { error: `Clew does not answer (${String(error)}). Start "clew ui" again, and reload this page.` };
  }
}

/** Asks the server for a view whenever `input` changes, and cancels what is no longer wanted. */
export function useView<Name extends keyof Views>(
  name: Name,
  input: z.input<Views[Name]['input']> | undefined,
  { delayMs = 0, attempt = 0 }: RequestOptions = {},
): Loading<Reply<Name>> {
  const body = input && JSON.stringify(input);
  const wanted = `${attempt} ${body}`;
  const [state, setState] = useState<{ answered?: string; data?: Reply<Name>; error?: string }>({});
  useEffect(() => {
    if (body === undefined) return setState({});
    const cancel = new AbortController();
    const timer = setTimeout(async () => {
      const outcome = await request<Reply<Name>>(name, body, cancel.signal);
      if (!cancel.signal.aborted) setState({ ...outcome, answered: wanted });
    }, delayMs);
    return () => {
      clearTimeout(timer);
      cancel.abort();
    };
  }, [name, wanted]);
  if (body === undefined) return { isPending: false };
  return { data: state.data, error: state.error, isPending: state.answered !== wanted };
}
