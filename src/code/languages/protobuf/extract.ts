import { Flag, type SymbolKind } from '../../facts/declaration.ts';
import { call, type Expr, instance, moduleAt, name, Space, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import { TokenStream } from '../frame/token-stream.ts';
import { PACKAGE, SERVICES } from './rules.ts';

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w.]+|\S)/g;
const SCALAR = /^(?:double|float|bool|string|bytes|[us]?int(?:32|64)|s?fixed(?:32|64))$/;
const LABELS = new Set(['optional', 'required', 'repeated', 'stream']);
const BLOCK_KINDS = new Map<string, SymbolKind>([
  ['message', 'class'],
  ['enum', 'enum'],
  ['service', 'interface'],
]);
const MAX_NESTING = 40;

/** An rpc is shown to the models as a notation of this name, from the method. */
const RPC = '<rpc>';
/** So is each HTTP method and path that its options bind it to. */
const BINDING = '<binding>';
const HTTP_VERB = /^\.?(get|post|put|patch|delete)$/;
const MAX_OPTION_TOKENS = 1000;

class SchemaReader {
  readonly #tokens: TokenStream;
  readonly #facts: FactsBuilder;
  #package = '';
  #nesting = 0;

  constructor(text: string, facts: FactsBuilder) {
    this.#tokens = new TokenStream(text, TOKEN);
    this.#facts = facts;
  }

  readFile(): void {
    this.#tokens.repeatUntil('', () => this.#readStatement(0));
    const entry = { name: PACKAGE, kind: 'constant', flags: Flag.Hidden, signature: this.#package } as const;
    this.#facts.declare({ ...entry, parent: 0, startLine: 1, endLine: 1 });
  }

  #readStatement(parent: number): void {
    const tokens = this.#tokens;
    const { text } = tokens;
    const opensBlock = tokens.peek(2) === '{' && /^[\w.]+$/.test(tokens.peek()) && this.#nesting < MAX_NESTING;
    const kind = BLOCK_KINDS.get(text);
    if (opensBlock && kind) return this.#readDefinition(parent, kind);
    if (opensBlock && text === 'oneof') {
      tokens.next();
      tokens.next();
      return this.#readBlock(parent);
    }
    if (!tokens.isName) return;
    const place = this.#facts.at(parent).kind;
    if (place === 'file') this.#readHeader();
    else if (text === 'option' || text === 'reserved' || text === 'extensions' || text === 'extend') this.#skipRest();
    else if (place === 'interface') this.#readMethod(parent);
    else this.#readField(parent, place === 'enum');
  }

  #skipRest(): void {
    const tokens = this.#tokens;
    while (tokens.text !== '' && tokens.text !== '}' && !tokens.accept(';')) {
      const isBlock = tokens.text === '{';
      tokens.skip();
      if (isBlock) return;
    }
  }

  #readHeader(): void {
    const tokens = this.#tokens;
    const keyword = tokens.next();
    if (keyword === 'package') this.#package = tokens.next();
    if (keyword === 'import') {
      if (tokens.isName) tokens.next();
      const specifier = tokens.next().slice(1, -1);
      this.#facts.import(tokens.lastLine, moduleAt(specifier));
      this.#facts.requires(specifier);
    }
    this.#skipRest();
  }

  #readBlock(parent: number): void {
    this.#tokens.next();
    this.#nesting++;
    this.#tokens.repeatUntil('}', () => this.#readStatement(parent));
    this.#nesting--;
  }

  #declare(parent: number, kind: SymbolKind, startLine: number, flags = 0): number {
    const { line } = this.#tokens;
    const namespace = parent === 0 ? this.#package : undefined;
    const span = { line, startLine, endLine: line };
    return this.#facts.declare({
      name: this.#tokens.next(),
      kind,
      parent,
      namespace,
      flags: flags | Flag.Exported,
      ...span,
    });
  }

  #readDefinition(parent: number, kind: SymbolKind): void {
    this.#tokens.next();
    const index = this.#declare(parent, kind, this.#tokens.lastLine);
    if (kind === 'interface') {
      const span = { startLine: 1, endLine: 1 };
      this.#facts.declare({
        name: SERVICES,
        kind: 'constant',
        parent: 0,
        flags: Flag.Hidden,
        namespace: SERVICES,
        ...span,
      });
    }
    this.#readBlock(index);
    this.#facts.at(index).endLine = this.#tokens.lastLine;
  }

  /** For a map, it is the type of the values. */
  #readType(scope: number): Expr {
    const tokens = this.#tokens;
    if (LABELS.has(tokens.text) && tokens.peek() !== ')') tokens.next();
    const isMap = tokens.text === 'map' && tokens.peek() === '<';
    if (isMap) for (let passed = 0; passed < 4; passed++) tokens.next();
    const text = tokens.isName ? tokens.next() : '';
    if (isMap) tokens.accept('>');
    return text === '' || SCALAR.test(text) ? UNKNOWN : name(text, scope, Space.Type);
  }

  #readField(parent: number, isConstant: boolean): void {
    const tokens = this.#tokens;
    const { line } = tokens;
    const type = isConstant ? UNKNOWN : this.#readType(parent);
    if (!tokens.isName || tokens.peek() !== '=') return this.#skipRest();
    const index = this.#declare(parent, isConstant ? 'constant' : 'field', line);
    this.#skipRest();
    this.#facts.at(index).endLine = tokens.lastLine;
    if (type === UNKNOWN) return;
    this.#facts.at(index).type = instance(type);
    this.#facts.use(index, line, type);
  }

  #readMethod(service: number): void {
    const [tokens, facts] = [this.#tokens, this.#facts];
    if (!tokens.accept('rpc') || !tokens.isName) return this.#skipRest();
    const index = this.#declare(service, 'method', tokens.lastLine, Flag.Abstract);
    facts.notation(index, tokens.lastLine, call(name(RPC, 0)));
    do {
      if (!tokens.accept('(')) break;
      const type = this.#readType(service);
      if (type !== UNKNOWN) facts.use(index, tokens.lastLine, type);
    } while (tokens.accept(')') && tokens.accept('returns'));
    if (tokens.text === '{') this.#noteBindings(index);
    this.#skipRest();
    facts.at(index).endLine = tokens.lastLine;
  }

  /** Looks through a method's options for those such as `get: "/v1/notes"`. */
  #noteBindings(method: number): void {
    const tokens = this.#tokens;
    for (let ahead = 1, depth = 1; depth > 0 && ahead < MAX_OPTION_TOKENS && tokens.peek(ahead) !== ''; ahead++) {
      const text = tokens.peek(ahead);
      depth += Number(text === '{') - Number(text === '}');
      const [verb, path] = [HTTP_VERB.exec(text)?.[1], tokens.peek(ahead + 2)];
      if (verb === undefined || !/^["']\//.test(path)) continue;
      const args = [verb, path.slice(1, -1)].map((given) => literal(UNKNOWN, given, tokens.line));
      this.#facts.notation(method, tokens.line, call(name(BINDING, 0), args));
    }
  }
}

/** A message is a class, a service an interface, and an rpc its method. */
export function extract(_path: string, text: string, facts: FactsBuilder): void {
  new SchemaReader(text, facts).readFile();
}
