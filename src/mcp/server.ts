import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
  type Tool,
} from '@modelcontextprotocol/server';
import { warn } from '../base/checkpoint.ts';
import { messageOf } from '../base/errors.ts';
import type { Location } from '../operations/location.ts';
import { CODE_MODULE, type Entry } from '../operations/modules.ts';
import type { Arguments } from '../operations/perform.ts';
import { failureReply, splitProjectPath, type Reply } from '../operations/reply.ts';
import type { Settings } from '../operations/settings.ts';
import type { Toolbox } from '../operations/tools/toolbox.ts';
import { MANAGER, ToolShelf } from '../operations/tools/tool-shelf.ts';
import type { Dispatcher } from './dispatcher.ts';
import { instructionsFor } from './instructions.ts';
import type { Call } from './jobs.ts';
import { withProgress } from './progress.ts';
import { serveStats } from './stats-resource.ts';
import type { Oversight } from './tool-thread.ts';
import { Workspace, type Surroundings } from './workspace.ts';

/** A host that was given no tools sends no more requests, so the server also looks for an index by itself. */
const LOOK_AGAIN_MS = 2000;
/** From this revision of the protocol on, a call may not change the list of tools. */
const FIXED_LISTS_SINCE = '2026-07-28';
/** The clients, by the names that they give, that keep their first list of tools whatever they are told. */
const IGNORES_LIST_CHANGES = new Set(['codex-mcp-client']);

/** What all the connections of a process share. */
export interface Services {
  path: string | undefined;
  settings: Settings;
  toolbox: Toolbox;
  surroundings?: Surroundings;
  dispatcher: Pick<Dispatcher, 'warmUp'> & {
    run(call: Call, location: Location, oversight: Oversight): Promise<Reply>;
  };
  /** Sees each call first. It throws to refuse it, or returns the arguments to run it with. */
  admit?(entry: Entry, given: Arguments): Arguments;
}

/** One client's server. Making it is cheap and starts nothing, since a probe gets one too. */
class Connection {
  readonly mcp: McpServer;
  readonly #services: Services;
  readonly #workspace: Workspace;
  readonly #shelf: ToolShelf;
  /** Whether there were tools on code when the client last heard of the tools. */
  #listedWithProject: boolean | undefined;
  #lookAgain: NodeJS.Timeout | undefined;

  constructor(services: Services) {
    this.#services = services;
    this.#workspace = new Workspace(services.path, services.settings, services.surroundings ?? {});
    this.#shelf = new ToolShelf(services.toolbox, {
      canChange: () =>
        this.#isEarlyRevision && !IGNORES_LIST_CHANGES.has(this.mcp.server.getClientVersion()?.name ?? ''),
      announceChange: () => this.mcp.server.sendToolListChanged(),
    });
    const instructions = instructionsFor(this.#workspace.reach, services.toolbox);
    const capabilities = { tools: { listChanged: true }, resources: {} };
    this.mcp = new McpServer({ name: 'clew', version: CLEW_VERSION }, { instructions, capabilities });

    const { server } = this.mcp;
    const askForRoots = (): void => this.#workspace.askForRoots(this.mcp, () => this.#announceChange());
    server.oninitialized = askForRoots;
    server.onclose = () => clearTimeout(this.#lookAgain);
    server.setNotificationHandler('notifications/roots/list_changed', askForRoots);
    server.setRequestHandler('tools/list', async () => {
      await this.#workspace.settled();
      const hasProject = this.#workspace.reach !== 'none';
      this.#noteListed(hasProject);
      this.#inBackground(services.dispatcher.warmUp(this.#workspace.location));
      return { tools: (await this.#shelf.list(hasProject)) as Tool[] };
    });
    serveStats(this.mcp, services.settings, async () => {
      await this.#workspace.settled();
      return services.dispatcher.run({ tool: 'admin_health', args: {} }, this.#workspace.location, {});
    });
    server.setRequestHandler('tools/call', async ({ params }, context) => {
      const given = params.arguments ?? {};
      const question = this.#isEarlyRevision || given['projectPath'] ? undefined : this.#workspace.askWithin(context);
      if (question) return question;
      const { text, isError } = await this.#call(params.name, given, context);
      return { content: [{ type: 'text', text }], ...(isError && { isError }) };
    });
  }

  get #isEarlyRevision(): boolean {
    return (this.mcp.server.getNegotiatedProtocolVersion() ?? FIXED_LISTS_SINCE) < FIXED_LISTS_SINCE;
  }

  async #call(tool: string, given: Arguments, context: ServerContext): Promise<Reply> {
    const { toolbox } = this.#services;
    if (tool === MANAGER.name && toolbox.hasManager) {
      return this.#shelf
        .manage(given, (entry, args) => this.#run(entry, args, context))
        .catch((error: unknown) => failureReply(error, CODE_MODULE));
    }
    const entry = await toolbox.find(tool);
    if (!entry) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${tool.slice(0, 100)}`);
    return this.#run(entry, given, context);
  }

  async #run(entry: Entry, given: Arguments, context: ServerContext): Promise<Reply> {
    const { settings, dispatcher } = this.#services;
    const tool = entry.operation.name;
    await this.#workspace.settled();
    this.#announceChange();
    try {
      const admitted = this.#services.admit?.(entry, given) ?? given;
      const { location: named, args } = splitProjectPath(admitted, settings);
      const location = named ?? (entry.module.isMemory ? this.#workspace.location : this.#workspace.requireLocation());
      const { signal } = context.mcpReq;
      return await withProgress(context, (onProgress) =>
        dispatcher.run({ tool, args }, location, { signal, onProgress }),
      );
    } catch (error) {
      return failureReply(error, entry.module);
    }
  }

  #noteListed(hasProject: boolean): void {
    this.#listedWithProject = hasProject;
    clearTimeout(this.#lookAgain);
    if (!hasProject) this.#lookAgain = setTimeout(() => this.#announceChange(), LOOK_AGAIN_MS).unref();
  }

  #announceChange(): void {
    if (this.#listedWithProject === undefined) return;
    const hasProject = this.#workspace.reach !== 'none';
    if (hasProject !== this.#listedWithProject) this.#inBackground(this.mcp.server.sendToolListChanged());
    this.#noteListed(hasProject);
  }

  #inBackground(task: Promise<void>): void {
    task.catch((error: unknown) => {
      if (this.mcp.isConnected()) warn(messageOf(error));
    });
  }
}

export function createServer(services: Services): McpServer {
  return new Connection(services).mcp;
}
