import { Transform } from 'node:stream';
import { tagLongIntegers } from '../base/exact-json.ts';

const NEWLINE = 0x0a;

/** Passes messages on with their long integers tagged, since the SDK's own parsing would round them. */
export function exactInput(maxMessageBytes: number): Transform {
  let held: Buffer[] = [];
  let heldBytes = 0;
  const release = (): Buffer => {
    const bytes = Buffer.concat(held);
    [held, heldBytes] = [[], 0];
    return bytes;
  };
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let start = 0;
      for (let end; (end = chunk.indexOf(NEWLINE, start) + 1) > 0; start = end) {
        held.push(chunk.subarray(start, end));
        this.push(tagLongIntegers(release().toString()));
      }
      held.push(chunk.subarray(start));
      heldBytes += chunk.length - start;
      // The transport is the one to refuse a message that never ends.
      if (heldBytes > maxMessageBytes) this.push(release());
      done();
    },
  });
}
