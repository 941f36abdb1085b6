import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type * as Detected from './decode-detected.ts';
import { builtFile } from './package-files.ts';

/**
 * The text of a file, without its byte order mark and with its line ends as they are. It never fails.
 * `onGuess` is called if the bytes are not Unicode, and so may be misread.
 */
export function decodeText(bytes: Buffer, onGuess?: () => void): string {
  // The detector takes 47 ms to load and 0.5 ms for a file of 4 KB, which this reads in 0.005 ms.
  // UTF-16 without a mark can be valid UTF-8 too, but then it is full of zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString().replace(/^\uFEFF/, '');
  const { decodeDetected } = createRequire(import.meta.url)(builtFile('decode-detected.js')) as typeof Detected;
  return decodeDetected(bytes, onGuess);
}
