import { GRAPH_MODULE, ROUTING_MODULE } from '../operations/modules.ts';
import type { Operation } from '../operations/operation.ts';

export async function loadMemoryOperations(): Promise<Operation[]> {
  return [...(await GRAPH_MODULE.load()), ...(await ROUTING_MODULE.load())];
}
