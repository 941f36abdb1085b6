import { backupAll, restoreAll } from '../backup/operations.ts';
import { getCapabilities, getSchema } from './discovery.ts';
import { graphRag } from './graph-rag.ts';
import { ingestNodes } from './ingest.ts';
import { readQuery, writeQuery } from './queries.ts';
import { createSkill, dropSkill, listSkills } from './skills.ts';
import { backup, compact, exportGraph, importGraph, restore, snapshots } from './upkeep.ts';
import { createLiveView, dropLiveView, listLiveViews, liveViewStatus } from './views.ts';

export const GRAPH_OPERATIONS = [
  readQuery,
  writeQuery,
  getSchema,
  getCapabilities,
  ingestNodes,
  createLiveView,
  liveViewStatus,
  listLiveViews,
  dropLiveView,
  graphRag,
  createSkill,
  listSkills,
  dropSkill,
  exportGraph,
  importGraph,
  backup,
  restore,
  snapshots,
  compact,
  backupAll,
  restoreAll,
] as const;
