import type { Arguments } from './perform.ts';

/** A flag without a value that stands for some inputs, which then get no flags of their own. */
export interface Switch {
  flag: string;
  help: string;
  gives: Arguments;
}

/** How an operation is typed in a shell, and what it prints there. Every input that is no positional argument is a flag. */
export interface OperationCommand<Output = unknown> {
  /**
   * Its words, and then its positional arguments, named after the inputs that they fill: `rules enable <rule-id>`.
   * `[project]` stands for the project's folder. The words of `<query...>` are joined if the input is a text.
   */
  usage: string;
  /** For where the operation's own summary is worded for a model. */
  summary?: string;
  /** It runs when its group is named alone. */
  isDefault?: true;
  /** The flags that differ from an input's name in kebab-case, by input: `{ file: '-f, --file <path>' }`. */
  flags?: Readonly<Record<string, string>>;
  switches?: readonly Switch[];
  /** Flags that scripts pass out of habit and that change nothing, such as `--yes` where nothing is asked. */
  ignoredFlags?: readonly string[];
  /** The inputs that its words imply, as `machine list` implies the kind. */
  implies?: Arguments;
  /** The list input to which `--stdin` adds the lines of standard input. */
  stdin?: string;
  /** Makes the paths that start at the shell's folder absolute. `projectFolder` is the value of `--path`. */
  resolvePaths?(args: Arguments, projectFolder: string | undefined): Arguments;
  /** What it prints for a person, if that is not the tool's reply. Control characters in a line become spaces. */
  lines?(output: Output): readonly string[];
  /** The same as one text, which is printed as it is. */
  render?(output: Output): string;
  /** What it prints under `--quiet`. */
  renderQuietly?(output: Output): string;
}

/** A text stands for a command that has only its usage. */
export type Commands<Output = unknown> = string | OperationCommand<Output> | readonly OperationCommand<Output>[];

export function commandsOf({ command = [] }: { command?: Commands }): OperationCommand[] {
  return typeof command === 'string' ? [{ usage: command }] : [command].flat();
}

/** The words that name it, such as `rules` and `enable`. */
export function wordsOf({ usage }: OperationCommand): string[] {
  return usage.split(' ').filter((word) => /^\w/.test(word));
}
