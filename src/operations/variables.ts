import { envFileReader } from './env-file.ts';

/** The names that some variables have in the products that Clew replaces. Those are still accepted. */
export const FORMER_NAMES: Readonly<Record<string, string>> = {
  CLEW_PROJECT_ROOT: 'PROJECT_ROOT',
  CLEW_TOOLS: 'CODEGRAPH_MCP_TOOLS',
  CLEW_MAX_TOKENS: 'MCP_MAX_TOKENS',
  CLEW_TOP_K: 'MCP_TOP_K',
  CLEW_MAX_HOPS: 'MCP_MAX_HOPS',
  CLEW_CACHE_SIZE: 'MCP_CACHE_SIZE',
  CLEW_PERSIST_PATH: 'MCP_PERSIST_PATH',
  CLEW_RULES_PATH: 'MCP_RULES_PATH',
  CLEW_SCOPES_PATH: 'MCP_SCOPES_PATH',
};

/** A variable under the name that the user gave it, which is the name that a message about it must use. */
interface SetVariable {
  name: string;
  value: string;
}

export interface Variables {
  find(name: string): SetVariable | undefined;
  get(name: string): string | undefined;
}

/** A desktop host doesn't see the shell's variables, so both also read a file. A project's own is never read. */
export function readVariables(): Variables {
  const sources = [(name: string) => process.env[name], envFileReader()];
  function find(ownName: string): SetVariable | undefined {
    for (const read of sources) {
      for (const name of [ownName, FORMER_NAMES[ownName] ?? []].flat()) {
        const value = read(name);
        if (value) return { name, value };
      }
    }
    return undefined;
  }
  return { find, get: (name) => find(name)?.value };
}
