// The messages between the server's main thread and its workers.
import type { Progress } from '../base/checkpoint.ts';
import type { LibraryCall } from '../library/remote-call.ts';
import type { Location } from '../operations/location.ts';
import type { Arguments } from '../operations/perform.ts';
import type { Reply } from '../operations/reply.ts';
import type { Settings } from '../operations/settings.ts';

/** Cancelling a call lets its refresh finish, since the next call needs it. Closing stops that too. */
export const Stop = { No: 0, Call: 1, Everything: 2 } as const;

export interface WorkerSetUp {
  settings: Settings;
  /** One shared number: a value of `Stop`. */
  stopFlag: Int32Array;
}

export interface Call {
  tool: string;
  args: Arguments;
  /** Whose memory it works on, if not that of the settings. */
  tenant?: string;
  /** Asks for the operation's whole output as JSON, instead of the tool's text. */
  isUncut?: true;
}

/** A request of the page that `clew ui` serves. */
export interface ViewCall {
  view: string;
  args: Arguments;
}

export interface Job {
  /** Or a chore: to bring the index up to date, report the folders last listed, or keep in touch with the team's server. */
  call: Call | ViewCall | LibraryCall | 'refresh' | 'folders' | 'heartbeat';
  location: Location;
  changedPaths: readonly string[] | undefined;
}

export interface Outcome {
  reply: Reply;
  /** Whether the index now holds every change that the job was told of. */
  isRefreshed: boolean;
  /** The project's folders, unless they are as this worker last reported them. */
  folders: readonly string[] | undefined;
}

export type ToWorker = { type: 'job'; job: Job } | { type: 'close' };
export type FromWorker = { type: 'progress'; progress: Progress } | { type: 'outcome'; outcome: Outcome };
