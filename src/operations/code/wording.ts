import { figure } from '../../base/counts.ts';
import { clip } from '../../base/shorten.ts';

const MAX_LINE_LENGTH = 500;

/** The line that ends a cut list, if the list was cut. */
export function andMore(omitted: number, advice: string): string[] {
  return omitted > 0 ? [`… ${figure(omitted)} more; ${advice}`] : [];
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function numbered(lines: readonly string[], firstLine: number): string[] {
  return lines.map((text, at) => `${firstLine + at}\t${clip(text, MAX_LINE_LENGTH)}`);
}
