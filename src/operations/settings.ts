import { mkdtempSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { removeClosed } from '../base/closed-files.ts';
import { ClewError } from '../base/errors.ts';
import { userFolder } from '../base/user-folders.ts';
import { relocateIndex, relocateNewIndexes } from '../code/files/index-folder.ts';
import { teamUrlFrom } from '../memory/team/address.ts';
import { clampTunable, type Config, parseTunable } from '../tuning/config.ts';
import type { Storage } from '../tuning/locations.ts';
import { newProcessState, type ProcessState, updatesIn } from './process-state.ts';
import { readVariables, type Variables } from './variables.ts';

const TUNABLE_SOURCES = [
  { key: 'max_context_tokens', option: 'maxTokens', variable: 'CLEW_MAX_TOKENS' },
  { key: 'memory_top_k', option: 'topK', variable: 'CLEW_TOP_K' },
  { key: 'max_hops', option: 'maxHops', variable: 'CLEW_MAX_HOPS' },
  { key: 'cache_max_size', option: 'cacheSize', variable: 'CLEW_CACHE_SIZE' },
] as const;

/** The choices that concern a project's code. Their paths start at its root. */
export interface ProjectChoices {
  /** The default budget of an answer, in tokens of four characters. */
  maxTokens?: number;
  /** The default number of a search's results. */
  topK?: number;
  /** How far along calls a good match lifts others. */
  maxHops?: number;
  /** How many queries' answers are remembered. */
  cacheSize?: number;
  /** A folder to keep the index in, instead of the project's own. */
  persistPath?: string;
  rulesPath?: string;
  scopesPath?: string;
}

/** What flags and the library's options may set. They outrank the environment. */
export interface Choices extends ProjectChoices {
  /** Where graph memory, rules, synonyms and scopes are kept. */
  dataDir?: string;
  /** Keeps graph memory in a temporary folder, which is removed at the end. */
  ephemeral?: boolean;
  tenant?: string;
  graph?: string;
  /** This machine's name in routing. */
  machine?: string;
  /** The FalkorDB through which a team shares its memory, or `off`. It may hold a password, so it is never printed. */
  falkorUrl?: string;
  /** Refuses the operations that change what is stored. */
  readOnly?: boolean;
}

/** Plain data, which can cross threads. */
export interface Settings extends Required<Omit<Choices, keyof ProjectChoices | 'falkorUrl'>>, Storage {
  falkorUrl: string | undefined;
  /** A project that is taken as it is, and indexed if need be. */
  projectRoot: string | undefined;
  /** The only tools that the MCP server offers, by their short names, and the variable that names them. */
  allowlist: { tools: string[]; variable: string } | undefined;
  /** Where the index of `root` is kept instead of in that project, and whether each new index goes there too. */
  persistence: { path: string; root: string | undefined; takesNewIndexes: boolean } | undefined;
  /** The tunables that flags and variables set. */
  given: Config;
  state: ProcessState;
  /** Whether calls come over HTTP, from clients that may have no right to this machine's files. */
  isRemote?: true;
}

function givenTunables(choices: Choices, variables: Variables): Config {
  const given: Config = {};
  for (const { key, option, variable } of TUNABLE_SOURCES) {
    const set = variables.find(variable);
    if (set) given[key] = clampTunable(key, set.value, set.name);
    if (choices[option] !== undefined) given[key] = parseTunable(key, choices[option], option);
  }
  return given;
}

/** Each thread must be told where the index is. */
export function applyPersistence({ persistence }: Pick<Settings, 'persistence'>): void {
  if (!persistence) return;
  const { path, root, takesNewIndexes } = persistence;
  if (root !== undefined) relocateIndex(root, resolve(root, path));
  if (takesNewIndexes) relocateNewIndexes(path);
}

/** An update in this process outranks a flag or a variable, which outranks a saved value. */
export function configOf({ given, state }: Settings, saved: Config): Config {
  return { ...saved, ...given, ...updatesIn(state) };
}

export function splitList(text: string): string[] {
  return text.split(/[\s,]+/).filter((item) => item !== '');
}

function allowlistIn(variables: Variables): Settings['allowlist'] {
  const set = variables.find('CLEW_TOOLS');
  const tools = splitList(set?.value ?? '');
  return set && tools.length > 0 ? { tools, variable: set.name } : undefined;
}

/** A host that doesn't know a variable of its configuration passes it on as `${name}`. */
export function expandedPath(path: string | undefined): string | undefined {
  return path && !/\$\{.*\}/.test(path) ? resolve(path) : undefined;
}

/** `path` is the project's folder, if the user named it. Under `ephemeral` it makes a folder, which `releaseSettings` removes. */
export function resolveSettings(choices: Choices, path?: string): Settings {
  if (choices.ephemeral && choices.dataDir !== undefined) {
    throw new ClewError('INVALID_ARGUMENT', 'Memory is either ephemeral or in a data folder. Choose one of the two.');
  }
  const variables = readVariables();
  const given = givenTunables(choices, variables);
  const projectRoot = expandedPath(variables.get('CLEW_PROJECT_ROOT'));
  const persistPath = choices.persistPath ?? variables.get('CLEW_PERSIST_PATH');
  const root = expandedPath(path) ?? projectRoot;
  const takesNewIndexes = choices.persistPath === undefined && projectRoot === undefined;
  const persistence = persistPath === undefined ? undefined : { path: persistPath, root, takesNewIndexes };
  applyPersistence({ persistence });
  const falkorUrl = choices.ephemeral ? undefined : teamUrlFrom(choices.falkorUrl ?? variables.get('CLEW_FALKOR_URL'));
  const dataDir = choices.ephemeral ? mkdtempSync(join(tmpdir(), 'clew-memory-')) : choices.dataDir;
  return {
    projectRoot,
    allowlist: allowlistIn(variables),
    persistence,
    given,
    state: newProcessState(),
    rulesPath: choices.rulesPath ?? variables.get('CLEW_RULES_PATH'),
    scopesPath: choices.scopesPath ?? variables.get('CLEW_SCOPES_PATH'),
    dataDir: resolve(dataDir ?? variables.get('CLEW_DATA_DIR') ?? userFolder('data')),
    ephemeral: choices.ephemeral ?? false,
    tenant: choices.tenant ?? variables.get('CLEW_TENANT') ?? 'default',
    graph: choices.graph ?? variables.get('CLEW_GRAPH') ?? 'default',
    machine: choices.machine ?? variables.get('CLEW_MACHINE') ?? hostname().split('.')[0]!,
    falkorUrl,
    readOnly: choices.readOnly ?? false,
  };
}

export async function releaseSettings({ ephemeral, dataDir }: Settings): Promise<void> {
  if (ephemeral) await removeClosed(dataDir);
}
