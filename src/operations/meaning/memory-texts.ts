/** The texts of a memory that get vectors. */
import { join } from 'node:path';
import { GraphStore } from '../../memory/graph/graph-store.ts';
import { nodeTexts } from '../../memory/graph/retrieval/node-texts.ts';
import type { Snapshot } from '../../memory/graph/store/snapshot.ts';

function noteTexts(snapshot: Snapshot): string[] {
  return Array.from(snapshot.nodeIds('Note'), (id) => String(snapshot.node(id)!.properties.get('text')));
}

/** Reads a memory's own files, which for a team are its replica: it asks no server, and creates nothing. */
export class MemoryTexts {
  readonly #routing: GraphStore;
  readonly #graph: GraphStore;

  constructor(folder: string) {
    this.#routing = new GraphStore(join(folder, 'routing.db'));
    this.#graph = new GraphStore(join(folder, 'graph.db'));
  }

  /** It changes with every commit. */
  state(): string {
    return [this.#routing, this.#graph].map((store) => store.read(({ uri }) => uri)).join();
  }

  /** The newest notes first, and then the newest nodes. */
  all(): string[] {
    const nodes = this.#graph.read((snapshot) => [...nodeTexts(snapshot).values()]);
    return [...new Set([...nodes, ...this.#routing.read(noteTexts)].toReversed())];
  }

  close(): void {
    this.#routing.close();
    this.#graph.close();
  }
}
