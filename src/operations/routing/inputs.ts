import * as z from 'zod';

const LONGEST_SPEECH = 4000;
const LONGEST_NAME = 200;

function text(longest: number): z.ZodString {
  return z.string().max(longest, `is too long: the limit is ${longest} characters`).trim().min(1, 'is blank');
}

export const SPEECH: z.ZodString = text(LONGEST_SPEECH);
export const NAME: z.ZodString = text(LONGEST_NAME);
export const OFFSET: z.ZodDefault<z.ZodInt> = z
  .int()
  .min(0)
  .default(0)
  .meta({ unlisted: true, help: 'How many to pass over' });
