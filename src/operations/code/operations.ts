import { affected } from './affected.ts';
import { callees, callers } from './calls.ts';
import { explore } from './explore.ts';
import { exportGraph } from './export.ts';
import { files } from './files.ts';
import { impact } from './impact.ts';
import { index, init, sync, uninit } from './indexing.ts';
import { map } from './map.ts';
import { node } from './node.ts';
import { search } from './search.ts';
import { status } from './status.ts';
import { unused } from './unused.ts';

/** In the order of the command line's help. */
export const CODE_OPERATIONS = [
  init,
  explore,
  map,
  affected,
  node,
  search,
  callers,
  callees,
  impact,
  unused,
  files,
  status,
  exportGraph,
  index,
  sync,
  uninit,
] as const;
