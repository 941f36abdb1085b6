import { ArgumentError } from '../../operations/perform.ts';
import type { RoutingServer } from './routing-server.ts';

/** The sample is seen from its desktop, and never goes to a team's server. */
export const SAMPLE_VARIABLES: Record<string, string> = { CLEW_MACHINE: 'desktop', CLEW_FALKOR_URL: 'off' };

export const SAMPLE_DESCRIPTION = 'Rivvl is on desktop. Portfolio is on laptop, and on build-box, which is offline.';

export async function registerSample(server: RoutingServer): Promise<void> {
  await server.call('register_machine', { name: 'laptop', connected: true });
  await server.call('register_machine', { name: 'build-box', connected: false, reason: 'powered off' });
  await server.call('register_project', { title: 'Rivvl', workspaceRoot: '/code/rivvl', machine: 'desktop' });
  await server.call('register_project', { title: 'Portfolio', workspaceRoot: '/code/portfolio', machine: 'laptop' });
  const remoteCopy = { title: 'Portfolio', workspaceRoot: '/srv/portfolio', machine: 'build-box' };
  const { project } = await server.call('register_project', remoteCopy);
  await server.call('record_task', { projectId: project!.id, title: 'Rebuild the gallery', state: 'queued' });
}

/** A sample that was kept stays as the user left it, and none is mixed in with real projects. */
export async function registerSampleOnce(server: RoutingServer): Promise<void> {
  const { head, outcome } = await server.call('machine_blast_radius', { machine: 'build-box' });
  if (head === 0) return registerSample(server);
  if (outcome !== 'unknown_name') return;
  throw new ArgumentError('That folder holds other projects or notes. Give the sample a new one, or drop --sample.');
}
