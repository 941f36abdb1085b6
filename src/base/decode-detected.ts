// The build makes this a script of its own, which only `decodeText` loads.
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** Each further candidate is one more way to misread a file that has only a few letters outside ASCII. */
const CANDIDATES =
  'utf-8 utf-16 utf-16-le utf-16-be utf-32 gb18030 big5hkscs cp932 euc-jis-2004 cp949 cp1250 cp1251 cp1252'.split(' ');
/** All but the first two, which may declare the encoding. */
const ASCII_LINES = /(?<=\n[^\n]*\n)[\t\r -~]+\n/g;

export function decodeDetected(bytes: Buffer, onGuess?: () => void): string {
  // The detector takes code for English prose. Shown whole files with three comments in GBK or Windows-1251, it
  // read 0 of 24 rightly, and all 24 without the lines that are the same in every encoding.
  const sample = Buffer.from(bytes.toString('latin1').replace(ASCII_LINES, ''), 'latin1');
  const { encoding } = chardet.detect(sample, { includeEncodings: CANDIDATES });
  if (!encoding?.toLowerCase().startsWith('utf')) onGuess?.();
  // It names no encoding for what it takes to be binary.
  return iconv.decode(bytes, encoding ?? 'utf-8');
}
