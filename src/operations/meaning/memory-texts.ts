/** The texts of a memory that get vectors. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { GraphStore } from '../../memory/graph/graph-store.ts';
import { nodeTexts } from '../../memory/graph/retrieval/node-texts.ts';
import type { Snapshot } from '../../memory/graph/store/snapshot.ts';
import { NoteFolder } from '../../memory/notes/note-folder.ts';

function noteTexts(snapshot: Snapshot): string[] {
  return Array.from(snapshot.nodeIds('Note'), (id) => String(snapshot.node(id)!.properties.get('text')));
}

/** Reads a memory's own files, which for a team are its replica: it asks no server, and creates nothing. */
export class MemoryTexts {
  readonly #routing: GraphStore;
  readonly #graph: GraphStore;
  readonly #noteFolders: readonly string[];

  constructor(folder: string, noteFolders: readonly string[]) {
    this.#noteFolders = noteFolders;
    this.#routing = new GraphStore(join(folder, 'routing.db'));
    this.#graph = new GraphStore(join(folder, 'graph.db'));
  }

  /** It changes with every commit, and with every note's file that is added. */
  state(): string {
    const changes = this.#noteFolders.map((folder) => statSync(folder, { throwIfNoEntry: false })?.mtimeMs);
    return [...[this.#routing, this.#graph].map((store) => store.read(({ uri }) => uri)), ...changes].join();
  }

  /** The newest notes first, and then the newest nodes. */
  all(): string[] {
    const nodes = this.#graph.read((snapshot) => [...nodeTexts(snapshot).values()]);
    const filed = this.#noteFolders.flatMap((path) =>
      new NoteFolder(path, 'repository').notes().map(({ text }) => text),
    );
    return [...new Set([...nodes, ...filed, ...this.#routing.read(noteTexts)].toReversed())];
  }

  close(): void {
    this.#routing.close();
    this.#graph.close();
  }
}
