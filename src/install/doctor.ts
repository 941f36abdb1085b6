import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { hasIndexFolder } from '../code/files/index-folder.ts';
import { describeTotals } from '../operations/code/status.ts';
import type { Context } from '../operations/context.ts';
import { failureOf } from '../operations/failure.ts';
import { findRoot, requireFolder } from '../operations/location.ts';
import { expandedPath } from '../operations/settings.ts';
import { valueAt } from './editing/syntax.ts';
import { findEntry, isRemote } from './entry.ts';
import { naming, parseConfig } from './file-edit.ts';
import { HOSTS, isInUse, SCOPES, targetOf, type Host, type Target } from './hosts.ts';
import { hiddenInstructions } from './instruction-files.ts';
import { commandLine, findProgram, isThisCopy, type Machine } from './machine.ts';
import { PendingEdits } from './pending-edits.ts';
import { readBytes } from './user-file.ts';

/** Unless all is well, `detail` ends with the remedy. */
export interface Finding {
  subject: string;
  verdict: 'ok' | 'note' | 'fault';
  detail: string;
}

type Diagnosis = Omit<Finding, 'subject'>;

async function examine(
  subject: string,
  check: () => Diagnosis | undefined | Promise<Diagnosis | undefined>,
): Promise<Finding[]> {
  try {
    const diagnosis = await check();
    return diagnosis ? [{ subject, ...diagnosis }] : [];
  } catch (error) {
    return [{ subject, verdict: 'fault', detail: failureOf(error).message }];
  }
}

function checkRoot({ location }: Context): Diagnosis {
  const root = findRoot(location);
  if (root) return { verdict: 'ok', detail: root };
  const remedy = 'Run "clew init" in the project\'s root folder.';
  return { verdict: 'note', detail: `No index in or above ${requireFolder(location.folder)}. ${remedy}` };
}

async function checkIndex(context: Context): Promise<Diagnosis | undefined> {
  const root = findRoot(context.location);
  if (!root) return undefined;
  if (!hasIndexFolder(root))
    return { verdict: 'note', detail: 'The first question will build it, or "clew init" now.' };
  return { verdict: 'ok', detail: await context.read((graph) => describeTotals(graph.totals())) };
}

async function checkMemory(context: Context): Promise<Diagnosis> {
  const { folder, graph, routing } = await context.memory();
  const name = `graph "${context.settings.graph}" of tenant "${context.settings.tenant}"`;
  const stores = [graph, routing].filter(({ file }) => existsSync(file));
  for (const store of stores) {
    const report = store.inspect((database) => database.get<{ quick_check: string }>('PRAGMA quick_check(1)'));
    if (report?.quick_check === 'ok') continue;
    const remedy = context.resources.team ? "the team's server fills it anew" : 'run "clew graph restore" on a backup';
    return { verdict: 'fault', detail: `${store.file} is damaged. Move it away, and ${remedy}.` };
  }
  return { verdict: 'ok', detail: `${name}, ${stores.length > 0 ? 'in' : 'empty so far, to be kept in'} ${folder}` };
}

async function checkTeam({ settings, resources }: Context): Promise<Diagnosis | undefined> {
  if (settings.falkorUrl) await resources.memory();
  if (!resources.team) return undefined;
  const { server, graph } = resources.team;
  return { verdict: 'ok', detail: `${server.name} has ${graph.log.graph.key} at commit ${graph.log.head().seq}` };
}

function flagIn(words: readonly string[], flag: string): string[] {
  const at = words.indexOf(flag);
  return at === -1 ? [] : words.slice(at, at + 2);
}

function checkEntry(entry: unknown, path: string, { host, scope }: Target, machine: Machine): Diagnosis {
  if (isRemote(entry)) return { verdict: 'ok', detail: `${path} names a remote server, which is not checked` };
  const words = [valueAt(entry, ['command']), valueAt(entry, ['args'])]
    .flat()
    .filter((word) => typeof word === 'string');
  const reinstall = ['clew', 'install', '--target', host.id, ...(scope === 'local' ? ['--location', scope] : [])];
  const remedy = commandLine([...reinstall, ...flagIn(words, '--modules'), ...flagIn(words, '--data-dir')], machine);
  const found = (verdict: Finding['verdict'], what: string): Diagnosis => ({
    verdict,
    detail: `${path} ${what}. Run: ${remedy}`,
  });

  const [command, first] = words;
  if (command === undefined) return found('fault', 'has an entry with no command');
  const program = findProgram(command, machine);
  if (!program) return found('fault', `starts ${command}, which ${isAbsolute(command) ? 'is gone' : 'is not on PATH'}`);
  const script = first !== undefined && isAbsolute(first) ? first : undefined;
  if (script && !existsSync(script)) return found('fault', `starts ${script}, which is gone`);
  const [, project] = flagIn(words, '--path');
  if (project && expandedPath(project) && !existsSync(resolve(machine.cwd, project))) {
    return found('fault', `serves ${project}, which is gone`);
  }
  if (!isThisCopy(script ?? program, machine))
    return found('note', `starts ${script ?? program}, not this copy of Clew`);
  const isOff = valueAt(entry, ['disabled']) === true || valueAt(entry, ['enabled']) === false;
  return isOff
    ? { verdict: 'note', detail: `${path} has Clew turned off. Turn it on there.` }
    : { verdict: 'ok', detail: path };
}

export async function examineHost(host: Host, machine: Machine): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const target of SCOPES.flatMap((scope) => targetOf(host, scope, machine) ?? [])) {
    for (const path of target.configs) {
      const check = (): Diagnosis | undefined => {
        const entry = findEntry(
          parseConfig(
            path,
            naming(path, () => readBytes(path)),
          ),
          host,
        );
        return entry === undefined ? undefined : checkEntry(entry, path, target, machine);
      };
      findings.push(...(await examine(host.name, check)));
    }
  }
  if (findings.length > 0 || !isInUse(host, machine)) return findings;
  return [
    { subject: host.name, verdict: 'note', detail: `Clew is not installed. Run: clew install --target ${host.id}` },
  ];
}

function checkInstructions({ cwd }: Machine): Diagnosis | undefined {
  const hidden = hiddenInstructions(cwd);
  if (!hidden) return undefined;
  const remedy = 'Delete AGENTS.md, and run: clew install --location local';
  return { verdict: 'note', detail: `AGENTS.md has nothing of yours, and hides ${hidden} from some agents. ${remedy}` };
}

function checkReceipt({ dataDir }: Machine): undefined {
  void new PendingEdits(dataDir);
}

/** It changes nothing, except that it brings an existing index up to date. */
export async function diagnose(context: Context, machine: Machine): Promise<Finding[]> {
  const findings = [
    ...(await examine('Project', () => checkRoot(context))),
    ...(await examine('Index', () => checkIndex(context))),
    ...(await examine('Memory', () => checkMemory(context))),
    ...(await examine('Team', () => checkTeam(context))),
    ...(await examine('Receipt', () => checkReceipt(machine))),
  ];
  const inProject = { ...machine, cwd: findRoot(context.location) ?? context.location.folder };
  findings.push(...(await examine('Instructions', () => checkInstructions(inProject))));
  for (const host of HOSTS) findings.push(...(await examineHost(host, inProject)));
  return findings;
}
