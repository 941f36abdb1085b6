import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
  type InputRequiredResult,
  type JSONRPCMessage,
  type McpServer,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { warn } from '../base/checkpoint.ts';
import { isRecord } from '../base/collections.ts';
import { ClewError, messageOf } from '../base/errors.ts';
import { findRoot, isTooBroad, locate, type Location } from '../operations/location.ts';
import type { Settings } from '../operations/settings.ts';

const ROOTS_PATIENCE_MS = 1000;
const ROOTS_REQUEST = 'roots';
const MAX_NAMED_PROJECTS = 20;

/** What a server can answer from: its project, one that the client's roots may yet bring, those that a call names, or none. */
export type Reach = 'project' | 'roots' | 'project-path' | 'none';

/** What a server over stdio knows besides its flags. */
export interface Surroundings {
  clientHasRoots?: boolean;
  /** The user's projects. It is given only to a server that was started in a home or root folder. */
  indexedProjects?: (() => string[]) | undefined;
}

/** Whether a message declares that its client has roots. Undefined if it declares no capabilities at all. */
export function declaresRoots(message: JSONRPCMessage): boolean | undefined {
  if (!('method' in message)) return undefined;
  const { method, params } = message;
  const capabilities =
    method === 'initialize' ? params?.['capabilities'] : params?.['_meta']?.[CLIENT_CAPABILITIES_META_KEY];
  return isRecord(capabilities) ? capabilities['roots'] !== undefined : undefined;
}

/** A root may be on another machine, or no folder at all. */
function foldersOf(roots: readonly { uri: string }[]): string[] {
  return roots.flatMap((root) => {
    try {
      return root.uri.startsWith('file:') ? fileURLToPath(root.uri) : [];
    } catch (error) {
      warn(`A root of the client is left out: ${messageOf(error)}`);
      return [];
    }
  });
}

/** Where one connection's project is: at `--path`, `CLEW_PROJECT_ROOT`, the client's first indexed root, or here. */
export class Workspace {
  readonly #given: Location;
  readonly #usesRoots: boolean;
  readonly #indexedProjects: Surroundings['indexedProjects'];
  #clientFolders: readonly string[] = [];
  #asking: Promise<void> | undefined;

  constructor(path: string | undefined, settings: Settings, { clientHasRoots = false, indexedProjects }: Surroundings) {
    const isNamed = (path ?? settings.projectRoot) !== undefined;
    this.#given = locate(path, settings);
    this.#usesRoots = clientHasRoots && !isNamed;
    this.#indexedProjects = isNamed ? undefined : indexedProjects;
  }

  /** It is looked for anew each time, since an index may come or go. */
  get location(): Location {
    const clientLocations = this.#clientFolders.map((folder) => ({ folder }));
    return clientLocations.find((location) => findRoot(location)) ?? this.#given;
  }

  /** Where each call asks for the roots, the next one may always bring a project. */
  get reach(): Reach {
    if (findRoot(this.location)) return 'project';
    if (this.#usesRoots && !this.#asking) return 'roots';
    return this.#projectsToChooseFrom().length > 0 ? 'project-path' : 'none';
  }

  /** For a tool on code that was given no `projectPath`. If there is no project, it says what the caller can do. */
  requireLocation(): Location {
    const { location } = this;
    if (findRoot(location)) return location;
    const projects = this.#projectsToChooseFrom();
    if (projects.length === 0) return { ...location, folder: this.#clientFolders[0] ?? location.folder };
    const more = projects.length > MAX_NAMED_PROJECTS ? `, and ${projects.length - MAX_NAMED_PROJECTS} more` : '';
    const named = projects.slice(0, MAX_NAMED_PROJECTS).join(', ') + more;
    throw new ClewError('NO_INDEX', `Clew was started outside any project. Pass projectPath, one of: ${named}.`);
  }

  /** Resolves when the client has told its roots, or has been given long enough to. */
  async settled(): Promise<void> {
    await this.#asking;
  }

  /** Before revision 2026-07-28, a server asks when it likes. An answer that comes late still counts. */
  askForRoots({ server }: McpServer, onAnswer: () => void): void {
    if (!this.#usesRoots || !server.getClientCapabilities()?.roots) return;
    const answer = server
      .listRoots()
      .then(({ roots }) => {
        this.#clientFolders = foldersOf(roots);
        onAnswer();
      })
      .catch((error: unknown) => warn(`The client's roots are unknown: ${messageOf(error)}`));
    const patience = new Promise<void>((resolve) => setTimeout(resolve, ROOTS_PATIENCE_MS).unref());
    this.#asking = Promise.race([answer, patience]);
  }

  /**
   * From revision 2026-07-28 on, a server asks in reply to a call, which the client then repeats with the answer.
   * Nothing tells of changed roots there, so each call asks. Returns the question, or takes the answer.
   */
  askWithin({ mcpReq: { inputResponses } }: ServerContext): InputRequiredResult | undefined {
    if (!this.#usesRoots) return undefined;
    if (!inputResponses) return inputRequired({ inputRequests: { [ROOTS_REQUEST]: inputRequired.listRoots() } });
    const answer = inputResponse(inputResponses, ROOTS_REQUEST);
    this.#clientFolders = answer.kind === 'roots' ? foldersOf(answer.roots) : [];
    return undefined;
  }

  /** A client that has a folder open is working on that one, whatever else is indexed. */
  #projectsToChooseFrom(): string[] {
    const hasFolderOpen = this.#clientFolders.some((folder) => !isTooBroad(folder));
    return hasFolderOpen ? [] : (this.#indexedProjects?.() ?? []);
  }
}
