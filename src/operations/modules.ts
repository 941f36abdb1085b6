import { ClewError } from '../base/errors.ts';
import type { Operation } from './operation.ts';

/** A group of operations, whose code is loaded only when one of them is wanted. */
export interface CommandModule {
  /** Whether it serves what is stored, so that its tools are listed even where there is no index. */
  isMemory: boolean;
  /** Whether its operations are about a project's code, and so take the project's folder. */
  needsProject: boolean;
  /** Some of its operations look at a project if there is one. */
  mayUseProject?: true;
  /** What was said is data, so to its commands a blank or overlong text is a failure like any other, and no wrong usage. */
  takesSpeech?: true;
  /** The summary of each command under which some of its own are nested. */
  commandGroups?: Readonly<Record<string, string>>;
  /** Commands that are named here start without loading the modules that come before this one. */
  frequentCommands?: readonly string[];
  load(): Promise<readonly Operation[]>;
}

/** A module that agents are offered too. */
export interface Module extends CommandModule {
  name: string;
  /** What an agent reads when it chooses a module to load. */
  description: string;
  /** For a module that stores text: when to use its tools, which a server that starts with them tells the agent. */
  instructions?: string;
  /** Whether its tools reply in JSON, also when they fail. */
  repliesInJson: boolean;
  /** Its tools take `projectPath` like any others, but too seldom to be worth a place in their schemas. */
  hidesProjectPath?: true;
  /** Named in `--modules`, it is listed instead of `codegraph_explore`. */
  displacesMainTool?: true;
}

export interface Entry {
  module: Module;
  operation: Operation;
}

export const CODE_MODULE: Module = {
  name: 'code',
  description: 'Callers, callees, impact, symbols and files',
  isMemory: false,
  needsProject: true,
  repliesInJson: false,
  load: async () => (await import('./code/operations.ts')).CODE_OPERATIONS,
};

const SEARCH_MODULE: Module = {
  name: 'search',
  description: 'A ranked list of symbols with their source',
  isMemory: false,
  needsProject: true,
  repliesInJson: false,
  displacesMainTool: true,
  load: async () => (await import('./search/operations.ts')).SEARCH_OPERATIONS,
};

export const RULES_MODULE: Module = {
  name: 'rules',
  description: 'Teach which code answers which questions',
  isMemory: false,
  needsProject: true,
  repliesInJson: true,
  hidesProjectPath: true,
  commandGroups: { rules: 'Steer searches towards or away from files and symbols' },
  load: async () => (await import('./rules/operations.ts')).RULES_OPERATIONS,
};

const ADMIN_MODULE: Module = {
  name: 'admin',
  description: 'Health, configuration, code snapshots, linked projects and synonyms',
  isMemory: false,
  needsProject: true,
  repliesInJson: true,
  hidesProjectPath: true,
  commandGroups: {
    config: 'Show and change the configuration',
    snapshots: 'Pin versions of the code, and read them later',
    scopes: 'Search several projects together',
    synonyms: 'Map the words of questions to those of the code',
  },
  load: async () => (await import('./admin/operations.ts')).ADMIN_OPERATIONS,
};

export const GRAPH_MODULE: Module = {
  name: 'graph',
  description: 'A graph memory that outlives the session, in openCypher',
  instructions:
    'The graph tools keep facts from one session to the next: see get_schema, then read_query in openCypher.',
  isMemory: true,
  needsProject: false,
  repliesInJson: true,
  mayUseProject: true,
  commandGroups: {
    graph: 'Ask, fill, export, back up and compact graph memory',
    views: 'Store queries of graph memory, and poll them',
    skills: 'Derive relationships in graph memory by rules',
  },
  load: async () => (await import('./graph/operations.ts')).GRAPH_OPERATIONS,
};

export const ROUTING_MODULE: Module = {
  name: 'routing',
  description: 'Find the project that a request names; machines and tasks',
  instructions:
    'When the user names a project, pass their words to route_request. Never answer its questions for them.',
  isMemory: true,
  needsProject: false,
  repliesInJson: true,
  takesSpeech: true,
  commandGroups: {
    machine: 'Add, list or remove a routing machine',
    project: 'Add, list or remove a routing project',
    task: 'Add, list or remove a routing task',
    alias: 'Add, list or remove a routing alias',
  },
  frequentCommands: ['route', 'confirm', 'clarify'],
  load: async () => (await import('./routing/operations.ts')).ROUTING_OPERATIONS,
};

const NOTES_MODULE: Module = {
  name: 'notes',
  description: 'Leave notes on code for whoever explores it next',
  instructions:
    'When you find out something that the source does not say, keep it with remember, and name its symbol or file in about. ' +
    'Ask recall before you work something out again.',
  isMemory: true,
  needsProject: true,
  repliesInJson: true,
  takesSpeech: true,
  commandGroups: { notes: 'Move notes in and out' },
  frequentCommands: ['remember', 'recall', 'forget', 'brief'],
  load: async () => (await import('./notes/operations.ts')).NOTES_OPERATIONS,
};

export const MODULES: readonly Module[] = [
  CODE_MODULE,
  SEARCH_MODULE,
  RULES_MODULE,
  ADMIN_MODULE,
  GRAPH_MODULE,
  ROUTING_MODULE,
  NOTES_MODULE,
];

export const COMMAND_MODULES: readonly CommandModule[] = [
  ...MODULES,
  {
    isMemory: false,
    needsProject: false,
    commandGroups: { team: 'Look after a memory that is shared through FalkorDB' },
    load: async () => (await import('./team/operations.ts')).TEAM_OPERATIONS,
  },
  {
    isMemory: false,
    needsProject: false,
    commandGroups: { meaning: 'Find notes and facts by meaning, with an optional local model' },
    load: async () => (await import('./meaning/operations.ts')).MEANING_OPERATIONS,
  },
];

export function moduleNamed(name: string): Module {
  const module = MODULES.find((candidate) => candidate.name === name);
  if (module) return module;
  const names = MODULES.map((candidate) => candidate.name).join(', ');
  throw new ClewError('INVALID_ARGUMENT', `There is no module "${name}". The modules are: ${names}.`);
}

export async function entriesOf(modules: readonly Module[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const module of modules) {
    for (const operation of await module.load()) entries.push({ module, operation });
  }
  return entries;
}

/** Loads modules in turn, and no more than it takes to find a match. */
export async function findEntry(matches: (operation: Operation) => boolean): Promise<Entry | undefined> {
  for (const module of MODULES) {
    const operation = (await module.load()).find(matches);
    if (operation) return { module, operation };
  }
  return undefined;
}

export function isTool(operation: Operation): boolean {
  return operation.tool !== false;
}

export async function toolNamed(name: string): Promise<Entry> {
  const entry = await findEntry((operation) => isTool(operation) && operation.name === name);
  if (entry) return entry;
  const tools = (await entriesOf(MODULES)).map(({ operation }) => operation).filter(isTool);
  const names = tools.map((tool) => tool.name).join(', ');
  throw new ClewError('NOT_FOUND', `There is no tool "${name.slice(0, 100)}". The tools are: ${names}.`);
}
