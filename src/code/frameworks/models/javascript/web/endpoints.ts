import type { Halves } from '../../../halves.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Router } from '../../../routers.ts';
import { handlersOf } from './functions.ts';
import { exportOf } from './packages.ts';

const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** A route for each export that is named after a method. */
export function addEndpoints(file: Definition, path: string, router: Router, out: Halves): void {
  for (const method of METHODS) {
    const exported = exportOf(file, method);
    if (exported) out.at(exported).route({ router, methods: method, path, handlers: handlersOf(exported, out) });
  }
}
