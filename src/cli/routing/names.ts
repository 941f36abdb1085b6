/** The commands that `addRoutingCommands` defines. Knowing them loads none of their code. */
export const ROUTING_COMMANDS: readonly string[] = ['route', 'machine', 'project', 'task', 'alias', 'chat', 'demo'];
