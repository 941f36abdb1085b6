/** The line, counted from 1, on which an offset lies. */
export type LineFinder = (offset: number) => number;

export function lineFinder(text: string): LineFinder {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  // A final line end starts no new line.
  if (starts.length > 1 && starts.at(-1) === text.length) starts.pop();
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}
