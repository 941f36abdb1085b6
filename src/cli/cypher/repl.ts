import { createInterface } from 'node:readline';
import { splitStatements } from '../../cypher/syntax/statements.ts';
import { failureOf } from '../../operations/failure.ts';

const QUIT = /^\s*[:.]?(?:quit|exit);?\s*$/i;

/** Runs statements as they are typed or piped in. One that fails doesn't end it, but sets a pipe's exit code. */
export async function runRepl(run: (statement: string) => Promise<void>): Promise<void> {
  const isTyped = process.stdin.isTTY;
  const lines = createInterface({ input: process.stdin, output: isTyped ? process.stderr : undefined });
  let unfinished = '';

  const prompt = (): void => {
    lines.setPrompt(unfinished === '' ? 'cypher> ' : '   ...> ');
    if (isTyped) lines.prompt();
  };
  const attempt = (statement: string): Promise<void> =>
    run(statement).catch((error: unknown) => {
      const { code, message } = failureOf(error);
      process.stderr.write(`${code}: ${message}\n`);
      if (!isTyped) process.exitCode = 1;
    });

  if (isTyped) process.stderr.write('End a statement with ; and leave with :quit or Ctrl-D.\n');
  prompt();
  for await (const line of lines) {
    if (unfinished === '' && QUIT.test(line)) break;
    const { statements, rest } = splitStatements(`${unfinished}${line}\n`);
    unfinished = rest;
    for (const statement of statements) await attempt(statement);
    prompt();
  }
  lines.close();
  // Whoever leaves a terminal in the middle of a statement has given it up.
  if (unfinished !== '' && !isTyped) await attempt(unfinished);
}
