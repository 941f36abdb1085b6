/**
 * Node 22 warns that `node:sqlite` is experimental as it loads, which no user of Clew can act on. A flag or a listener
 * would also silence the other warnings of a program that uses the library, so only this call is filtered.
 */
export function withoutSqliteWarning<Result>(load: () => Result): Result {
  const { emitWarning } = process;
  process.emitWarning = (...args: unknown[]): void => {
    const isOurs = args[1] === 'ExperimentalWarning' && String(args[0]).startsWith('SQLite ');
    if (!isOurs) Reflect.apply(emitWarning, process, args);
  };
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
