import { uniqueBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { CODE_MODULE, entriesOf, findEntry, isTool, MODULES, type Entry, type Module } from '../modules.ts';
import type { Settings } from '../settings.ts';
import { MAIN_TOOL } from './listing.ts';

const PREFIX = 'codegraph_';
export const MANAGER_NAME = 'tools';

async function toolsIn(modules: readonly Module[]): Promise<Entry[]> {
  return (await entriesOf(modules)).filter(({ operation }) => isTool(operation));
}

/** The tools that `CLEW_TOOLS` names, where `search` means `codegraph_search`. */
async function resolveShortNames(names: readonly string[], variable: string): Promise<Entry[]> {
  const tools = await toolsIn(MODULES);
  const named = (name: string): Entry | undefined => tools.find(({ operation }) => operation.name === name);
  return names.map((name) => {
    const entry = named(PREFIX + name) ?? named(name);
    if (entry) return entry;
    const valid = new Set([...tools.map(({ operation }) => operation.name.replace(PREFIX, '')), MANAGER_NAME]);
    const message = `${variable} names "${name}". The tools are: ${[...valid].join(', ')}.`;
    throw new ClewError('INVALID_ARGUMENT', message);
  });
}

async function fixedTools(modules: readonly Module[], { allowlist }: Settings): Promise<Entry[]> {
  if (allowlist) {
    const names = allowlist.tools.filter((name) => name !== MANAGER_NAME);
    return resolveShortNames(names, allowlist.variable);
  }
  if (modules.some((module) => module.displacesMainTool)) return [];
  return (await toolsIn([CODE_MODULE])).filter(({ operation }) => operation.name === MAIN_TOOL);
}

/** Which tools a server starts by listing, and which it lets be called. */
export class Toolbox {
  /** The modules that are loaded from the start. */
  readonly modules: readonly Module[];
  /** The tools that are listed whatever is loaded. */
  readonly #fixed: readonly Entry[];
  readonly #settings: Settings;

  private constructor(modules: readonly Module[], fixed: readonly Entry[], settings: Settings) {
    this.modules = modules;
    this.#fixed = fixed;
    this.#settings = settings;
  }

  static async open(modules: readonly Module[], settings: Settings): Promise<Toolbox> {
    return new Toolbox(modules, await fixedTools(modules, settings), settings);
  }

  get hasManager(): boolean {
    return this.#settings.allowlist?.tools.includes(MANAGER_NAME) ?? true;
  }

  /** The variable that limits the tools, if one does. */
  get allowlistVariable(): string | undefined {
    return this.#settings.allowlist?.variable;
  }

  get isReadOnly(): boolean {
    return this.#settings.readOnly;
  }

  /** The modules of the tools that it starts with. */
  get startingModules(): Module[] {
    return [...new Set([...this.modules, ...this.#fixed.map(({ module }) => module)])];
  }

  /** Whether it starts with any tool that works without an index. */
  get hasMemoryTools(): boolean {
    return this.startingModules.some(({ isMemory }) => isMemory);
  }

  /** Whether an agent can reach the tools that write, and that aren't listed, through `tools`. */
  get managesWriters(): boolean {
    return !this.#settings.allowlist && !this.isReadOnly;
  }

  get leadsWithSearch(): boolean {
    return this.modules.some((module) => module.displacesMainTool) && !this.modules.includes(CODE_MODULE);
  }

  /** The fixed tools, and those of these modules. */
  async listedWith(modules: Iterable<Module>): Promise<Entry[]> {
    const entries = [...this.#fixed, ...(await toolsIn([...modules]))];
    return uniqueBy(entries, ({ operation }) => operation).filter((entry) => this.#isOffered(entry));
  }

  async offeredBy(module: Module): Promise<Entry[]> {
    return (await toolsIn([module])).filter((entry) => this.#isOffered(entry));
  }

  /** Unlisted tools can be called too, unless there is an allowlist. */
  async find(name: string): Promise<Entry | undefined> {
    const entry = await findEntry((operation) => isTool(operation) && operation.name === name);
    return entry && this.#isAllowed(entry) ? entry : undefined;
  }

  #isAllowed({ module, operation }: Entry): boolean {
    if (!this.#settings.allowlist || this.modules.includes(module)) return true;
    return this.#fixed.some((entry) => entry.operation === operation);
  }

  #isOffered(entry: Entry): boolean {
    if (entry.operation.localOnly && this.#settings.isRemote) return false;
    return this.#isAllowed(entry) && !(entry.operation.writes && this.isReadOnly);
  }
}
