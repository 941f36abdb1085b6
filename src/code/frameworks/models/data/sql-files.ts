import { queryChannel } from '../../channels.ts';
import { defineModel, type Model } from '../../model.ts';

/** What the statements of SQL files and changelogs read and write. */
export const sqlFiles: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['[reads]', '[writes]', '[filters]'],
      run({ name, args: [table, ...columns] }, out) {
        const kind = name === '[writes]' ? 'writes' : 'reads';
        if (name !== '[filters]') out.access(kind, table);
        for (const column of columns) {
          out.onLine(column.expr.form!.position).accessColumn(kind, table!.exact!, column.exact!);
        }
      },
    },
    // A database or a generator runs these by their names.
    {
      on: 'declaration',
      kinds: ['function'],
      run(routine, out) {
        out.entry(routine);
        out.receive(queryChannel(routine.name), routine);
      },
    },
  ],
});
