/** Where bundlers and frameworks keep what it takes to resolve a name. */

/** The scripts that configure them. */
export const CONFIG_SCRIPT =
  /(?:^|\/)(?:(?:vite|vitest|webpack|rspack|rsbuild|rollup|rolldown|esbuild|tsup|svelte|nuxt|next|astro|vue|quasar|craco|babel|metro|jest|electron\.vite|wxt)(?:[.-][\w.-]+)?|config-overrides|\.babelrc|gatsby-node|webpack\/[\w.-]+)\.[cm]?[jt]s$/;

/** A script in such a folder configures the folder above. */
export const CONFIG_FOLDER = /^\.?(?:build|configs?|webpack|scripts|tools)$/;

/** The JSON files that may hold the same options, and the keys under which they do. `''` is the whole file. */
export const CONFIG_DATA: Readonly<Record<string, readonly string[]>> = {
  'package.json': ['jest', 'babel', '_moduleAliases', 'alias'],
  '.babelrc': [''],
  '.babelrc.json': [''],
  'babel.config.json': [''],
  'jest.config.json': [''],
  'deno.json': ['imports'],
  'deno.jsonc': ['imports'],
};

interface AliasOption {
  /** `prefixes` and `patterns` map specifiers to paths, `roots` lists folders to search, and `folder` is one path. */
  holds: 'prefixes' | 'patterns' | 'roots' | 'folder';
  /** The option that it must stand in, where its name alone means too much. */
  within?: string;
  /** The aliases that lead to a `folder`. */
  aliases?: readonly string[];
}

export const ALIAS_OPTIONS: ReadonlyMap<string, AliasOption> = new Map([
  ['alias', { holds: 'prefixes' }],
  ['aliases', { holds: 'prefixes' }],
  ['resolveAlias', { holds: 'prefixes' }],
  ['entries', { holds: 'prefixes', within: 'alias' }],
  ['extraNodeModules', { holds: 'prefixes' }],
  ['_moduleAliases', { holds: 'prefixes' }],
  ['imports', { holds: 'prefixes', within: '' }],
  ['moduleNameMapper', { holds: 'patterns' }],
  ['modules', { holds: 'roots', within: 'resolve' }],
  ['root', { holds: 'roots' }],
  ['modulePaths', { holds: 'roots' }],
  ['moduleDirectories', { holds: 'roots' }],
  ['srcDir', { holds: 'folder', aliases: ['~', '@'] }],
  ['lib', { holds: 'folder', within: 'files', aliases: ['$lib'] }],
]);

/** What stands for the configuration's own folder in a path. */
export const ROOT_PLACEHOLDER = '<rootDir>';

/** The aliases that need no configuration, and the folders of a package that they usually mean. */
export const CUSTOMARY_ALIASES: ReadonlyMap<string, readonly string[]> = new Map([
  ['$lib', ['src/lib']],
  ['@', ['src', 'app', '']],
  ['~', ['src', 'app', '']],
  ['~~', ['']],
  ['@@', ['']],
  ['#shared', ['shared']],
  ['#server', ['server']],
]);

/** Nuxt imports composables into every file of the application that has one of these. */
export const AUTO_IMPORTING_CONFIGS: readonly string[] = ['nuxt.config.ts', 'nuxt.config.js', 'nuxt.config.mjs'];

/** A component that templates may use without an import. It captures the path that the component is named after. */
export const REGISTERED_COMPONENT =
  /(?:^|\/)components\/(?:global\/|islands\/)?(.*?)(?:\/index)?(?:\.(?:client|server|global|island))*\.vue$/;

/** Before a registered component's name, this loads it on demand. */
export const LAZY_PREFIX = 'Lazy';
