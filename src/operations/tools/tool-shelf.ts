import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { parseExactJson } from '../../base/exact-json.ts';
import { moduleNamed, MODULES, type Entry, type Module } from '../modules.ts';
import { ArgumentError, type Arguments } from '../perform.ts';
import type { Reply } from '../reply.ts';
import { describeTool, listingOf, type ToolListing } from './listing.ts';
import { MANAGER_NAME, type Toolbox } from './toolbox.ts';

const ACTIONS = ['list', 'load', 'unload', 'loaded', 'call'] as const;

export const MANAGER = {
  name: MANAGER_NAME,
  summary: 'More tools: list modules, load one for its schemas, call one by name',
  input: z.strictObject({
    action: z.enum(ACTIONS).default('list'),
    module: z.string().optional().meta({ help: 'The module to load or unload' }),
    name: z.string().optional().meta({ help: 'The tool to call' }),
    arguments: z.record(z.string(), z.unknown()).optional().meta({ help: "That tool's arguments" }),
  }),
};

type Request = z.output<typeof MANAGER.input>;

/** The client's own list of tools. */
export interface HostList {
  canChange(): boolean;
  announceChange(): Promise<void>;
}

const namesOf = (entries: readonly Entry[]): string[] => entries.map(({ operation }) => operation.name);

/** Some models give a nested object as its JSON text. */
function parsedIfText(value: unknown): unknown {
  try {
    return typeof value === 'string' ? parseExactJson(value) : value;
  } catch (error) {
    if (error instanceof SyntaxError) return value;
    throw error;
  }
}

function parseRequest({ projectPath: _projectPath, ...given }: Arguments): Request {
  const present = Object.entries(given).filter(([, value]) => value !== null && value !== '');
  const request = Object.fromEntries(present);
  const parsed = MANAGER.input.safeParse({ ...request, arguments: parsedIfText(request['arguments']) });
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues as [z.core.$ZodIssue];
  const usage = `It takes: action (${ACTIONS.join(', ')}), module, name, arguments (an object).`;
  throw new ArgumentError(`${[MANAGER_NAME, ...path].join(' ')}: ${message.slice(0, 200)}. ${usage}`);
}

function moduleOf({ action, module }: Request): Module {
  if (module !== undefined) return moduleNamed(module.slice(0, 100));
  throw new ArgumentError(`${action} needs a module. The modules are: ${MODULES.map(({ name }) => name).join(', ')}.`);
}

/** The modules that one client has loaded, and the `tools` tool by which it loads them. */
export class ToolShelf {
  readonly #toolbox: Toolbox;
  readonly #host: HostList;
  readonly #loaded: Set<Module>;

  constructor(toolbox: Toolbox, host: HostList) {
    this.#toolbox = toolbox;
    this.#host = host;
    this.#loaded = new Set(toolbox.modules);
  }

  async list(hasProject: boolean): Promise<ToolListing[]> {
    const toolbox = this.#toolbox;
    if (!hasProject && !toolbox.hasMemoryTools) return [];
    const entries = await toolbox.listedWith(this.#host.canChange() ? this.#loaded : toolbox.modules);
    const tools = entries.filter(({ module }) => hasProject || module.isMemory).map(describeTool);
    if (!toolbox.hasManager) return tools;
    // It can call the tools that write. A strict schema is for checking, and would only lengthen the list.
    return [...tools, listingOf({ ...MANAGER, input: z.object(MANAGER.input.shape), writes: true })];
  }

  /** Serves a call of `tools`. */
  async manage(given: Arguments, run: (entry: Entry, args: Arguments) => Promise<Reply>): Promise<Reply> {
    const request = parseRequest(given);
    if (request.action === 'call') {
      return run(await this.#callee(request), { projectPath: given['projectPath'], ...request.arguments });
    }
    const answers = {
      list: () => this.#catalogue(),
      load: () => this.#load(moduleOf(request)),
      unload: () => this.#unload(moduleOf(request)),
      loaded: () => this.#inventory(),
    };
    return { text: JSON.stringify(await answers[request.action]()), isError: false };
  }

  async #callee({ name }: Request): Promise<Entry> {
    if (name === undefined || name === MANAGER_NAME) throw new ArgumentError('call needs the name of another tool.');
    const entry = await this.#toolbox.find(name);
    if (entry) return entry;
    const valid = namesOf(await this.#toolbox.listedWith(MODULES)).join(', ');
    throw new ClewError('NOT_FOUND', `There is no tool "${name.slice(0, 100)}". The tools are: ${valid}.`);
  }

  async #catalogue(): Promise<object> {
    const modules = await Promise.all(
      MODULES.map(async (module) => ({
        name: module.name,
        description: module.description,
        tools: namesOf(await this.#toolbox.offeredBy(module)),
        loaded: this.#loaded.has(module),
      })),
    );
    return { modules: modules.filter(({ tools }) => tools.length > 0) };
  }

  async #load(module: Module): Promise<object> {
    const tools = (await this.#toolbox.offeredBy(module)).map(describeTool);
    const native = this.#host.canChange();
    const isNew = !this.#loaded.has(module);
    this.#loaded.add(module);
    if (native && isNew) await this.#host.announceChange();
    const schemas = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
    return { module: module.name, native, tools: schemas };
  }

  async #unload(module: Module): Promise<object> {
    const wasLoaded = this.#loaded.delete(module);
    const remaining = namesOf(await this.#toolbox.listedWith(this.#loaded));
    const names = wasLoaded ? namesOf(await this.#toolbox.offeredBy(module)) : [];
    if (wasLoaded && this.#host.canChange()) await this.#host.announceChange();
    return { module: module.name, unloaded: names.filter((name) => !remaining.includes(name)) };
  }

  async #inventory(): Promise<object> {
    const tools = [...namesOf(await this.#toolbox.listedWith(this.#loaded)), MANAGER_NAME];
    return { loaded_modules: [...this.#loaded].map(({ name }) => name), tools };
  }
}
