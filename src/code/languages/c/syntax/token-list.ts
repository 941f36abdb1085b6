import { Kind } from './keywords.ts';

/** The parser recurses, so what lies deeper is left out. A fixed limit does that alike whatever a thread's stack size. */
const MAX_DEPTH = 250;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

/** Tokens whose brackets always balance: a stray one is dropped, and a missing one supplied. */
export class TokenList {
  readonly texts: string[] = [];
  readonly kinds: Kind[] = [];
  readonly lines: number[] = [];
  /** For an opening bracket, the index of the one that closes it. */
  readonly partners: number[] = [];
  /** What stands between the quotes of each string, by its index. The token's own text is `""`. */
  readonly strings: Map<number, string> = new Map();
  /** Branches of `#if` that would upset the brackets, each with the index at which it stands. The last comes first. */
  readonly alternatives: { at: number; tokens: TokenList }[] = [];
  readonly #open: number[] = [];
  /** How many brackets are open beyond `MAX_DEPTH`. */
  #excess = 0;

  get depth(): number {
    return this.#open.length;
  }

  /** The indexes of the brackets that are open, outermost first. */
  get openers(): number[] {
    return [...this.#open];
  }

  addAlternative(at: number): TokenList {
    const tokens = new TokenList();
    this.alternatives.push({ at, tokens });
    return tokens;
  }

  add(text: string, kind: Kind, line: number): void {
    if (this.#excess > 0) return;
    this.texts.push(text);
    this.kinds.push(kind);
    this.lines.push(line);
    this.partners.push(0);
  }

  addString(content: string, line: number): void {
    if (this.#excess === 0) this.strings.set(this.texts.length, content);
    this.add('""', Kind.Literal, line);
  }

  open(bracket: string, line: number): void {
    if (this.#open.length === MAX_DEPTH) this.#excess++;
    else this.#open.push(this.texts.length);
    this.add(bracket, Kind.Opener, line);
  }

  close(opener: string, line: number): void {
    if (this.#excess > 0) return void this.#excess--;
    let depth = this.#open.length - 1;
    for (; depth >= 0 && this.texts[this.#open[depth]!] !== opener; depth--) {
      if (this.texts[this.#open[depth]!] === '{') return;
    }
    while (depth >= 0 && this.#open.length > depth) this.#closeInnermost(line);
  }

  /** Closes everything but namespaces and `extern "C"`. */
  closeDeclaration(): void {
    const depth = this.#open.findIndex((opener) => !this.#opensNamespace(opener));
    if (depth < 0) return;
    const line = this.lines.at(-1)!;
    while (this.depth > depth) this.#closeInnermost(line);
    this.add(';', Kind.Operator, line);
  }

  finish(): void {
    const line = this.lines.at(-1) ?? 1;
    while (this.#open.length > 0) this.#closeInnermost(line);
    this.add('', Kind.Closer, line);
    this.alternatives.sort((a, b) => a.at - b.at).reverse();
    for (const { tokens } of this.alternatives) tokens.finish();
  }

  #closeInnermost(line: number): void {
    this.#excess = 0;
    const opener = this.#open.pop()!;
    this.partners[opener] = this.texts.length;
    this.add(CLOSERS[this.texts[opener]!]!, Kind.Closer, line);
  }

  #opensNamespace(opener: number): boolean {
    let before = opener - 1;
    while (this.kinds[before] === Kind.Name || this.texts[before] === '::') before--;
    const isLinkage = this.texts[opener - 1] === '""' && this.texts[opener - 2] === 'extern';
    return this.texts[opener] === '{' && (isLinkage || this.texts[before] === 'namespace');
  }
}
