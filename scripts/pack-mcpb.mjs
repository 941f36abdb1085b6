// Writes the MCP bundle and the MCP registry's entry for it into release/.
//   npm run mcpb -- [--repository OWNER/NAME]
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { DIST, readJson, ROOT } from './sources.mjs';

const MCPB = 'npx --yes @anthropic-ai/mcpb@2.1.2';
const RELEASE = join(ROOT, 'release');
const STAGE = join(RELEASE, 'contents');
const PLACEHOLDER = 'OWNER/REPOSITORY';
/** One bundle serves every system, but npm would install only this one's parser. SQLite's package has them all. */
const PLATFORMS = [
  'darwin-arm64',
  'darwin-x64',
  'linux-arm64-gnu',
  'linux-x64-gnu',
  'win32-arm64-msvc',
  'win32-x64-msvc',
];

const { name, version, description, license, engines, dependencies } = readJson('package.json');
const BUNDLE = `clew-${version}.mcpb`;

function run(command, cwd) {
  execSync(command, { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
}

function writeJson(path, value) {
  writeFileSync(path, `${JSON.stringify(value, undefined, 2)}\n`);
}

function manifest() {
  return {
    manifest_version: '0.3',
    name: 'clew',
    display_name: 'Clew',
    version,
    description,
    license,
    author: { name: 'The Clew authors' },
    server: {
      type: 'node',
      entry_point: 'dist/cli.js',
      mcp_config: {
        command: 'node',
        args: ['${__dirname}/dist/cli.js', 'serve', '--mcp'],
        // A user of the bundle has no command line for `clew init`, and this variable is the consent to index.
        env: { CLEW_PROJECT_ROOT: '${user_config.project}' },
      },
    },
    user_config: {
      project: {
        type: 'directory',
        title: 'Project',
        description: 'The folder of the code to explore. Clew keeps its index there, in .clew.',
        required: true,
      },
    },
    tools_generated: true,
    compatibility: { platforms: ['darwin', 'linux', 'win32'], runtimes: { node: engines.node } },
  };
}

function registryEntry(repository) {
  const url = `https://github.com/${repository}`;
  return {
    $schema: 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json',
    name: `io.github.${repository.split('/')[0]}/clew`,
    title: 'Clew',
    description,
    version,
    packages: [
      {
        registryType: 'mcpb',
        identifier: `${url}/releases/download/v${version}/${BUNDLE}`,
        fileSha256: createHash('sha256')
          .update(readFileSync(join(RELEASE, BUNDLE)))
          .digest('hex'),
        transport: { type: 'stdio' },
      },
    ],
  };
}

function stage() {
  mkdirSync(STAGE, { recursive: true });
  // The compiled code fits only the Node that built it.
  const isNeeded = (path) => path === DIST || !/^(?:compiled-.*|types)$/.test(basename(path));
  cpSync(DIST, join(STAGE, 'dist'), { recursive: true, filter: isNeeded });
  // With the lock file, the packages have the versions that were tested.
  for (const file of ['LICENSE', 'compose.yaml', 'package-lock.json']) cpSync(join(ROOT, file), join(STAGE, file));
  const parsers = PLATFORMS.map((platform) => [`@oxc-parser/binding-${platform}`, dependencies['oxc-parser']]);
  const needs = { ...dependencies, ...Object.fromEntries(parsers) };
  writeJson(join(STAGE, 'package.json'), { name, version, license, dependencies: needs });
  run('npm install --force --ignore-scripts --no-bin-links --no-audit --no-fund --loglevel=error', STAGE);
  writeJson(join(STAGE, 'manifest.json'), manifest());
}

const { repository } = parseArgs({ options: { repository: { type: 'string', default: PLACEHOLDER } } }).values;
if (!/^[a-z\d][a-z\d-]*\/[\w.-]+$/i.test(repository)) {
  console.error('--repository takes the OWNER/NAME of the GitHub repository whose release will hold the bundle.');
  process.exit(2);
}

rmSync(STAGE, { recursive: true, force: true });
stage();
// Packing validates the manifest first.
run(`${MCPB} pack contents ${BUNDLE}`, RELEASE);
rmSync(STAGE, { recursive: true });
writeJson(join(RELEASE, 'server.json'), registryEntry(repository));
console.log(`Wrote release/${BUNDLE} and release/server.json.`);
if (repository === PLACEHOLDER) console.log(`Before publishing, pass --repository to replace ${PLACEHOLDER}.`);
