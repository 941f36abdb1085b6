import { resolve } from 'node:path';
import type { ServerChoices } from '../../install/entry.ts';
import { HOSTS, isInUse, type Host, type Scope } from '../../install/hosts.ts';
import { carryOut, preview, type Job } from '../../install/job.ts';
import { thisMachine, type Machine } from '../../install/machine.ts';
import { ArgumentError } from '../../operations/perform.ts';
import { splitList } from '../../operations/settings.ts';
import { parseModules } from '../module-names.ts';
import { settingsFrom } from '../shared-options.ts';
import { print } from '../terminal.ts';
import { closingWords, describeEntries, describeOutcomes, describeProblems } from './wording.ts';

export interface InstallOptions {
  target: string;
  location: Scope;
  yes?: boolean;
  dryRun?: boolean;
  print?: boolean;
  hooks?: boolean;
  modules?: string;
  dataDir?: string;
  env?: string[];
}

const TARGET_NAMES = `${HOSTS.map(({ id }) => id).join(', ')}, auto or all`;

function hostsNamed(list: string, machine: Machine): Host[] {
  const ids = splitList(list.toLowerCase());
  const unknown =
    ids.length === 0 ? list : ids.find((id) => !['auto', 'all', ...HOSTS.map((host) => host.id)].includes(id));
  if (unknown !== undefined) throw new ArgumentError(`There is no target "${unknown}". Give ${TARGET_NAMES}.`);
  return HOSTS.filter(
    (host) => ids.includes(host.id) || ids.includes('all') || (ids.includes('auto') && isInUse(host, machine)),
  );
}

function parseVariable(pair: string): [name: string, value: string] {
  const name = /^[a-z_]\w*(?==)/i.exec(pair)?.[0];
  if (name) return [name, pair.slice(name.length + 1)];
  throw new ArgumentError('--env takes a name and a value, such as --env CLEW_GRAPH=work.');
}

function choicesFrom({ modules = '', dataDir, env = [], hooks }: InstallOptions): ServerChoices {
  // The server will start in some other folder.
  return {
    hooks,
    modules: parseModules(modules).map(({ name }) => name),
    dataDir: dataDir && resolve(dataDir),
    env: Object.fromEntries(env.map(parseVariable)),
  };
}

/** Returns whether no host had a problem. */
function runUnasked(job: Job, machine: Machine, isDryRun: boolean): boolean {
  const outcomes = isDryRun ? preview(job, machine) : carryOut(job, machine);
  const problems = describeProblems(outcomes);
  const hasChanges = outcomes.some(({ changes }) => changes.length > 0);
  print(describeOutcomes(outcomes, job, isDryRun ? 'planned' : 'done'));
  for (const problem of problems) process.stderr.write(`clew: ${problem}\n`);
  if (hasChanges || problems.length === 0) {
    print(isDryRun && hasChanges ? 'This was a dry run: nothing is changed.' : closingWords(job, outcomes, machine));
  }
  return problems.length === 0;
}

export async function runInstaller(direction: Job['direction'], options: InstallOptions): Promise<void> {
  const machine = thisMachine(settingsFrom({}).dataDir);
  const job = {
    direction,
    hosts: hostsNamed(options.target, machine),
    scope: options.location,
    choices: choicesFrom(options),
  };
  const mustAsk = !options.yes && !options.dryRun && !options.print;
  if (mustAsk && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new ArgumentError(
      'There is no terminal to ask on. Add --yes to go ahead, or --dry-run to see what would change.',
    );
  }
  if (job.hosts.length === 0) {
    return print(`No coding agent was found in ${machine.home}. Name one with --target: ${TARGET_NAMES}.`);
  }
  if (options.print) return print(describeEntries(job, machine));
  const isComplete = mustAsk
    ? await (await import('./dialogue.ts')).askAndCarryOut(job, machine)
    : runUnasked(job, machine, options.dryRun ?? false);
  if (!isComplete) process.exitCode = 1;
}
