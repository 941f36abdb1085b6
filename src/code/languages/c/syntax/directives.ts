import { TokenList } from './token-list.ts';

export interface Macro {
  name: string;
  /** Undefined unless it is function-like. */
  parameters: string[] | undefined;
  body: string;
  line: number;
  endLine: number;
  /** How many conditionals it stands in. */
  conditions: number;
  /** Whether the file takes it back with an `#undef`, and so keeps it to itself. */
  isUndefined?: boolean;
}

/** The lines between two directives that are compiled only on Windows, or only elsewhere. */
export interface PlatformBranch {
  isWindows: boolean;
  line: number;
  endLine: number;
}

interface Conditional {
  /** Where tokens went at its `#if`, how many there were, and which brackets were open. */
  outer: TokenList;
  at: number;
  openers: number[];
  /** The brackets that a later branch has yet to close, once an earlier one has left them uneven. */
  unclosed?: number[];
  isInDroppedBranch: boolean;
  /** The present branch, if the `#if` asks whether this is Windows, and nothing else. */
  platform: PlatformBranch | undefined;
  isPastElse?: boolean;
}

const DEFINE = /^#\s*define\s+([\w$]+)(?:\(([^)]*)\))?[ \t]*/;
const UNDEFINE = /^#\s*undef\s+([\w$]+)/;
/** How many macros back an `#undef` is matched. */
const MAX_UNDEFINE_DISTANCE = 500;
const INCLUDE = /^#\s*(?:include|include_next|import)\s*(["<][^">\n]+)/;
const CONDITION = /^#\s*(if|elif|else|endif)(n?def)?\b\s*(\w*)\s*(\|\|)?/;
const WINDOWS_TEST = /^#\s*if(?:(n)?def\s+|\s*(!)?\s*(?:defined[\s(]+)?)_?WIN32[\s)]*(?:$|\/[/*])/;
const PARAMETER = /[\w$]+(?:\s*\.\.\.)?|\.\.\./g;

/**
 * Reads a file's directives. Every branch of a conditional is kept, except under `#if 0`. After a branch that leaves a
 * bracket open or closes one, the others would do so again, so their tokens are set aside as its alternatives.
 */
export class Directives {
  /** Each specifier has its opening `"` or `<`. */
  readonly includes: { specifier: string; line: number }[] = [];
  readonly macros: Macro[] = [];
  readonly platformBranches: PlatformBranch[] = [];
  /** Where the tokens that follow go. */
  tokens: TokenList = new TokenList();
  #isDropping = false;
  readonly #conditionals: Conditional[] = [];
  #possibleGuard = '';

  read(directive: string, line: number, endLine: number): void {
    const define = DEFINE.exec(directive);
    const condition = !define && CONDITION.exec(directive);
    if (condition) return this.#readCondition(condition, line);
    if (this.#isDropping) return;
    if (define) return this.#define(define, line, endLine);
    const undefine = UNDEFINE.exec(directive);
    if (undefine) return this.#undefine(undefine[1]!);
    const specifier = INCLUDE.exec(directive)?.[1];
    if (specifier !== undefined) this.includes.push({ specifier, line });
  }

  /** When an alternative closes a bracket from before its `#if`, the rest of it stands after that bracket's partner. */
  close(opener: string, line: number): void {
    if (this.tokens.depth > 0) return this.tokens.close(opener, line);
    const { outer, unclosed } = this.#conditionals.at(-1) ?? {};
    const partner = outer?.partners[unclosed?.pop() ?? -1];
    if (partner && !this.#isDropping) this.tokens = outer!.addAlternative(partner + 1);
  }

  #define({ 0: head, 1: name = '', 2: list, input }: RegExpExecArray, line: number, endLine: number): void {
    const body = input.slice(head.length);
    if (name === this.#possibleGuard && body === '') return;
    const parameters = list === undefined ? undefined : (list.match(PARAMETER) ?? []);
    this.macros.push({ name, parameters, body, line, endLine, conditions: this.#conditionals.length });
  }

  /** An `#undef` under a further condition leaves the macro defined for some builds. */
  #undefine(name: string): void {
    const macro = this.macros.slice(-MAX_UNDEFINE_DISTANCE).findLast((candidate) => candidate.name === name);
    if (macro && macro.conditions >= this.#conditionals.length) macro.isUndefined = true;
  }

  #readCondition(condition: RegExpExecArray, line: number): void {
    const [, keyword, test, operand = '', alternative] = condition;
    if (keyword === 'if') {
      if (test === 'ndef' && this.#conditionals.length === 0) this.#possibleGuard = operand;
      const windows = WINDOWS_TEST.exec(condition.input);
      const platform = windows ? { isWindows: !windows[1] && !windows[2], line, endLine: line } : undefined;
      const outer = this.tokens;
      const { openers, texts } = outer;
      this.#conditionals.push({ outer, at: texts.length, openers, isInDroppedBranch: this.#isDropping, platform });
    }
    const current = keyword === 'endif' ? this.#conditionals.pop() : this.#conditionals.at(-1);
    if (!current) return;
    const { outer, at, openers, platform } = current;
    this.#isDropping = current.isInDroppedBranch || (operand === '0' && keyword !== 'endif' && !alternative);
    this.tokens = this.#isDropping && keyword !== 'endif' ? new TokenList() : outer;
    if (keyword === 'if') return;
    if (platform && (keyword === 'endif' || !current.isPastElse)) {
      this.platformBranches.push({ ...platform, endLine: line });
      [current.platform, current.isPastElse] = [{ ...platform, isWindows: !platform.isWindows, line }, true];
    }
    if (keyword === 'endif' || this.#isDropping || outer.depth === openers.length) return;
    current.unclosed = [...openers];
    this.tokens = outer.addAlternative(at);
  }
}
