// Inputs that several operations share.
import * as z from 'zod';

const MAX_QUERY_LENGTH = 20_000;
/** A whole bug report may be longer than a query, and is then read in part. */
const MAX_REPORT_LENGTH = 1_000_000;
const MAX_NAME_LENGTH = 1000;

function text(maxLength: number): z.ZodString {
  return z.string().max(maxLength, `is too long: the limit is ${maxLength} characters`).trim().min(1, 'is empty');
}

export const queryInput: z.ZodString = text(MAX_QUERY_LENGTH);
export const reportInput: z.ZodString = text(MAX_REPORT_LENGTH);
export const nameInput: z.ZodString = text(MAX_NAME_LENGTH);
export const symbolInput: z.ZodString = nameInput.describe('A name, plain or qualified, such as pay or Stripe.pay');
export const fileInput = nameInput.optional().describe('Only the definitions in this file: its path, or the end of it');

export const maxTokensInput = z.int().min(200).max(9000).optional().describe("The reply's budget, 3000 by default");

/** A report's start says what is wrong, and its end holds the last frames of a trace. */
export function readablePart(report: string): string {
  if (report.length <= MAX_QUERY_LENGTH) return report;
  return `${report.slice(0, 0.75 * MAX_QUERY_LENGTH)}\n${report.slice(1 - 0.25 * MAX_QUERY_LENGTH)}`;
}

/** A token is four characters. One character is kept for the line end that a terminal gets. */
export function charactersFor(tokens: number): number {
  return 4 * tokens - 1;
}

export const FILE_FLAG = '-f, --file <path>';
export const LIMIT_FLAG = '-l, --limit <n>';
