/** A Razor file as plain C#, in which all that was written keeps its line. */
import { TEMPLATE_CALL } from '../csharp/conventions.ts';
import { type LineFinder, lineFinder } from '../frame/line-finder.ts';
import type { Island } from '../markup/addresses.ts';

/** Something in the markup. In the C# it is a call, whose arguments are the mark's number and its code. */
export type Mark =
  | { kind: 'value'; island: Island }
  | { kind: 'handler' }
  | { kind: 'component' }
  | { kind: 'parameter'; component: number; name: string; island: Island | undefined }
  | { kind: 'directive'; name: string };

export class GeneratedCode {
  text: string = '';
  readonly #lineAt: LineFinder;
  #line = 1;

  constructor(lineAt: LineFinder) {
    this.#lineAt = lineAt;
  }

  /** Puts code on the line of an offset of the source. */
  write(code: string, at: number): void {
    const gap = Math.max(0, this.#lineAt(at) - this.#line);
    this.text += '\n'.repeat(gap) + code;
    this.#line += gap + code.split('\n').length - 1;
  }
}

export class Translation {
  readonly usings: GeneratedCode;
  /** The body of the class. */
  readonly members: GeneratedCode;
  /** The statements that render it. */
  readonly statements: GeneratedCode;
  readonly marks: Mark[] = [];
  /** The stretches that are no markup, in order. */
  readonly islands: Island[] = [];
  readonly typeParameters: string[] = [];
  namespace: string | undefined;
  /** Where the code that is being read goes. */
  target: GeneratedCode;

  constructor(text: string) {
    const lineAt = lineFinder(text);
    this.usings = new GeneratedCode(lineAt);
    this.members = new GeneratedCode(lineAt);
    this.statements = new GeneratedCode(lineAt);
    this.target = this.statements;
  }

  /** Returns the mark's number. */
  mark(mark: Mark, code: string, at: number): number {
    const number = this.marks.push(mark) - 1;
    this.target.write(`${TEMPLATE_CALL}(${number}, ${code});`, at);
    return number;
  }

  island(start: number, end: number): Island {
    const island = { start, end };
    this.islands.push(island);
    return island;
  }
}
