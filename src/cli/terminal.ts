import { fstatSync, writeSync } from 'node:fs';
import { supervise, type Progress } from '../base/checkpoint.ts';
import { hasErrno, messageOf } from '../base/errors.ts';

/** A quick refresh shows no progress at all. */
const FIRST_DRAW_MS = 300;
const REDRAW_MS = 80;
const STDOUT = 1;
/** All of a large export would be longer than a string can be. */
const LINES_PER_WRITE = 1000;
const CLEAR_LINE = '\r\u001b[K';

let nextDraw = 0;
let isDrawn = false;
/** A Windows console takes Unicode only through the stream. */
let needsStream = process.platform === 'win32';

function drawProgress({ stage, done, total }: Progress): void {
  if (Date.now() < nextDraw || !process.stderr.isTTY) return;
  nextDraw = Date.now() + REDRAW_MS;
  isDrawn = true;
  process.stderr.write(`${CLEAR_LINE}${stage}${total > 0 ? ` ${done}/${total}` : '…'}`);
}

export function endProgress(): void {
  if (isDrawn) process.stderr.write(CLEAR_LINE);
  isDrawn = false;
}

function showWarning(message: string): void {
  endProgress();
  process.stderr.write(`clew: ${message}\n`);
}

export function prepareTerminal(): void {
  nextDraw = Date.now() + FIRST_DRAW_MS;
  supervise({ onProgress: drawProgress, onWarning: showWarning });
}

export function hideProgress(): void {
  nextDraw = Infinity;
}

function onOutputError(error: unknown): void {
  // A reader such as `head` has seen enough.
  if (hasErrno(error, 'EPIPE', 'EOF', 'ECONNRESET')) return;
  process.stderr.write(`STORAGE: The output could not be written (${messageOf(error)}).\n`);
  process.exitCode = 1;
}

/** Setting up `process.stdout` takes longer than many an answer, so it is used only once a plain write won't do. */
function write(bytes: Buffer): void {
  let written = 0;
  try {
    while (!needsStream && written < bytes.length) written += writeSync(STDOUT, bytes, written);
  } catch (error) {
    if (!hasErrno(error, 'EAGAIN')) return onOutputError(error);
    needsStream = true;
  }
  if (written === bytes.length) return;
  if (!process.stdout.listeners('error').includes(onOutputError)) process.stdout.on('error', onOutputError);
  process.stdout.write(bytes.subarray(written));
}

/** Prints a result as whole lines. */
export function print(text: string): void {
  endProgress();
  if (text !== '') write(Buffer.from(`${text}\n`));
}

/** Stored text may come from a teammate, and must neither steer the terminal nor start a line of its own. */
export function printLines(lines: readonly string[]): void {
  const printable = (line: string): string => line.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, ' ');
  for (let at = 0; at < lines.length; at += LINES_PER_WRITE) {
    print(
      lines
        .slice(at, at + LINES_PER_WRITE)
        .map(printable)
        .join('\n'),
    );
  }
}

/** Indented for a person at a terminal, and on one line for a program. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, fstatSync(STDOUT).isCharacterDevice() ? 2 : undefined));
}

export async function readStandardInput(): Promise<string> {
  const { buffer } = await import('node:stream/consumers');
  const { decodeText } = await import('../base/decode-text.ts');
  return decodeText(await buffer(process.stdin));
}
