import { isUnwritable } from '../../base/sqlite-reading.ts';
import type { Database } from '../../base/sqlite.ts';
import { asWriter, closeDurably, openIfWritable, readAsItIs, whenFree, type FileKind } from './store/connection.ts';
import type { ViewDefinition } from './store/definitions.ts';

const POLLS_FILE: FileKind = {
  description: "the file of Clew's live views",
  applicationId: 0x43_6c_77_50,
  create: (database) =>
    database.exec('CREATE TABLE polls (view TEXT PRIMARY KEY, origin TEXT, digest TEXT, frontier INTEGER)'),
};

interface Poll {
  digest: string;
  frontier: number;
}

/** Tells a view from an earlier one of the same name. */
function originOf({ seq, time }: ViewDefinition): string {
  return `${seq}@${time}`;
}

/** What the last poll of each view found. It has a file of its own, so that a poll is no commit and waits for none. */
export class Polls {
  readonly #file: string;
  #database: Database | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  last(name: string, view: ViewDefinition): Poll {
    const sql = 'SELECT digest, frontier FROM polls WHERE view = ? AND origin = ?';
    const read = (database: Database): Poll | undefined => database.get<Poll>(sql, name, originOf(view));
    const database = this.#open();
    const poll = database ? whenFree(() => read(database)) : readAsItIs(this.#file, POLLS_FILE, read);
    return poll ?? { digest: view.digest, frontier: view.seq };
  }

  /** Stores `next`, unless another process has polled since `last` was read. Where nothing can be written, it is let go. */
  advance(name: string, view: ViewDefinition, last: Poll, next: Poll): boolean {
    const database = this.#open();
    if (!database) return true;
    try {
      return asWriter(database, () => {
        if (this.last(name, view).frontier !== last.frontier) return false;
        const values = [name, originOf(view), next.digest, next.frontier];
        database.run('INSERT OR REPLACE INTO polls VALUES (?, ?, ?, ?)', ...values);
        return true;
      });
    } catch (error) {
      if (isUnwritable(error)) return true;
      throw error;
    }
  }

  close(): void {
    if (this.#database) closeDurably(this.#database);
    this.#database = undefined;
  }

  #open(): Database | undefined {
    return (this.#database ??= openIfWritable(this.#file, POLLS_FILE));
  }
}
