import { getOrCreate } from '../../../base/collections.ts';
import { type Declaration, Flag, type Parameter, type SymbolKind } from '../../facts/declaration.ts';
import { call, declared, type Expr, member, moduleAt, name, Space, special, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { lineFinder } from '../frame/line-finder.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { FILES_OF, Hidden, MODULES, NAMES, OutlineFlag, PACKAGE, UNTYPED, writeSite } from './conventions.ts';
import type { CallRule, DeclarationRule, ImportRule, NameRule, Outline, Rule } from './outline.ts';
import { finds, type Piece, pick } from './pick.ts';
import { folded, partsOfName, unquoted } from './spelling.ts';

/** What lies deeper is left unread, so that it costs only itself. */
const MAX_DEPTH = 600;
/** A longer callee is a chain of calls, of which only the end matters. */
const MAX_NAME_LENGTH = 200;
const WORD = /^[^\s()[\]{}",]+$/;
const TYPES: readonly string[] = ['class', 'interface', 'type', 'enum'];
const DATA: readonly string[] = ['variable', 'constant', 'field'];
const REST_MARK = /\.\.\.|\*$/;
const FLAGS = [
  ['isPrototype', Flag.Forward],
  ['needsReceiver', OutlineFlag.NeedsReceiver],
  ['isSequential', OutlineFlag.Sequential],
  ['overrides', OutlineFlag.Overrides],
] as const;

/** A declaration or a block, with the names that are local to it. */
interface Scope {
  owner: number;
  parent: Scope | undefined;
  /** Whether it is code that runs, rather than the body of a type or a module. */
  isLocal: boolean;
  locals: Set<string>;
}

interface Call {
  scope: Scope;
  callee: Piece;
  receiver: string | undefined;
  count: number;
}

const rulesByType = new WeakMap<readonly Rule[], Map<string, Rule[]>>();
const NONE: readonly never[] = [];

function rulesFor<Kind extends Rule>(node: SyntaxNode, rules: readonly Kind[] = NONE): readonly Kind[] {
  if (!rulesByType.has(rules)) rulesByType.set(rules, new Map());
  const ofType = getOrCreate(rulesByType.get(rules)!, node.type, () =>
    rules.filter((rule) => rule.node.split(' ').includes(node.type)),
  );
  return ofType.length > 0 ? (ofType as Kind[]).filter(({ when }) => when === undefined || finds(node, when)) : NONE;
}

function namesIn(node: SyntaxNode, rules: readonly NameRule[] | undefined): readonly Piece[] {
  const applying = rulesFor(node, rules);
  return applying.length > 0 ? applying.flatMap((rule) => pick(node, rule.name)) : NONE;
}

/** Writes the facts of one file, by the rules of its language. */
export class OutlineReader {
  readonly #outline: Outline;
  readonly #facts: FactsBuilder;
  readonly #lineAt: (offset: number) => number;
  readonly #blocks: ReadonlySet<string>;
  /** These wait for the end of the file, since a name may be declared after its use. */
  readonly #calls: Call[] = [];
  readonly #locals: [Scope, Piece][] = [];
  readonly #exported = new Set<string>();
  readonly #aliases = new Set<string>();
  /** Where symbols and imports are named, which is no use of a name. */
  readonly #namings = new Set<number>();
  /** Variables and extensions, which are declared once however often they are written. */
  readonly #singles = new Map<string, number>();
  readonly #lastChildren = new Map<number, number>();

  constructor(outline: Outline, text: string, facts: FactsBuilder) {
    this.#outline = outline;
    this.#facts = facts;
    this.#lineAt = lineFinder(text);
    this.#blocks = new Set(outline.blocks?.split(' '));
  }

  read(path: string, root: SyntaxNode): void {
    const module = this.#outline.moduleOfPath?.(path);
    if (module !== undefined) this.#joinModule(module);
    this.#visitChildren(root, { owner: 0, parent: undefined, isLocal: false, locals: new Set() }, 0);
    for (const [scope, { text, start }] of this.#locals) {
      if (!this.#namings.has(start)) scope.locals.add(folded(this.#outline, text));
    }
    for (const each of this.#calls) if (!this.#namings.has(each.callee.start)) this.#writeCall(each);
    if (this.#exported.size === 0) return;
    for (const declaration of this.#facts.declarations) {
      if (declaration.kind === 'function' && !this.#exported.has(declaration.name)) declaration.flags &= ~Flag.Exported;
    }
  }

  #visitChildren(node: SyntaxNode, scope: Scope, depth: number): void {
    if (depth > MAX_DEPTH) return;
    let holder: { type: string; scope: Scope } | undefined;
    for (const child of node.children) {
      if (rulesFor(child, this.#outline.skips).length > 0) continue;
      if (child.type === holder?.type) holder = undefined;
      const outer = holder?.scope ?? scope;
      if (holder) this.#extend(outer.owner, child);
      const rule = rulesFor(child, this.#outline.declarations).find((each) => finds(child, each.name));
      const inner = this.#visit(child, rule, outer);
      this.#visitChildren(child, inner, depth + 1);
      if (finds(child, rule?.holdsRest)) holder = { type: child.type, scope: inner };
    }
  }

  /** Returns the scope of the node's children. */
  #visit(node: SyntaxNode, rule: DeclarationRule | undefined, outer: Scope): Scope {
    const outline = this.#outline;
    for (const each of rulesFor(node, outline.imports)) this.#readImport(node, each, outer.owner);
    const owner = rule && this.#declareAll(node, rule, outer);
    const isLocal = owner === undefined || ![...TYPES, 'namespace'].includes(rule!.kind);
    const isScope = owner !== undefined || this.#blocks.has(node.type);
    const scope = isScope ? { owner: owner ?? outer.owner, parent: outer, isLocal, locals: new Set<string>() } : outer;
    for (const local of namesIn(node, outline.locals)) this.#locals.push([scope, local]);
    for (const { text } of namesIn(node, outline.modules)) this.#joinModule(text);
    for (const { text } of namesIn(node, outline.exports)) this.#exported.add(text);
    for (const base of namesIn(node, outline.bases)) this.#inherit(scope.owner, base);
    for (const each of rulesFor(node, outline.calls)) if (this.#noteCalls(node, each, scope)) break;
    return scope;
  }

  /** One node may declare several names. Returns the first, which holds what is below the node. */
  #declareAll(node: SyntaxNode, rule: DeclarationRule, scope: Scope): number | undefined {
    const names = pick(node, rule.name).filter(({ text, start }) => text.trim() !== '' && !this.#namings.has(start));
    if (!DATA.includes(rule.kind) || !scope.isLocal)
      return names.map((each) => this.#declare(node, rule, each, scope))[0];
    for (const local of names) this.#locals.push([scope, local]);
    return undefined;
  }

  #declare(node: SyntaxNode, rule: DeclarationRule, { text, start }: Piece, scope: Scope): number {
    this.#namings.add(start);
    const [extended] = pick(node, rule.owner);
    const parent = extended ? this.#extensionOf(extended, scope) : scope.owner;
    const parameters = pick(node, rule.parameters).map((each) => this.#parameterOf(each));
    const symbol = {
      name: unquoted(text).replaceAll(/\s+/g, ' '),
      kind: this.#kindIn(parent, rule.kind),
      parent,
      signature: this.#outline.hasClauses && rule.parameters ? String(parameters.length) : '',
    };
    const key = `${parent} ${symbol.name}`;
    const earlier = DATA.includes(rule.kind) ? this.#singles.get(key) : undefined;
    if (earlier !== undefined) return scope.owner;
    const last = this.#lastChildren.get(parent);
    if (last !== undefined && this.#isClauseOf(last, symbol)) return this.#extend(last, node);

    const isPrivate = scope.isLocal || finds(node, rule.isPrivate);
    const isGlobal = !isPrivate && !extended && symbol.kind === rule.kind && finds(node, rule.isGlobal);
    let flags = (isPrivate ? 0 : Flag.Exported) | (isGlobal ? OutlineFlag.Global : 0);
    for (const [test, flag] of FLAGS) if (finds(node, rule[test])) flags |= flag;
    const line = this.#lineAt(start);
    const span = { line, startLine: Math.min(line, node.line), endLine: Math.max(line, this.#lastLineOf(node)) };
    const isPublished = !scope.isLocal || symbol.kind === 'method';
    const index = this.#add({ ...symbol, ...span, flags, parameters, namespace: isPublished ? NAMES : undefined });
    if (DATA.includes(rule.kind)) this.#singles.set(key, index);
    this.#lastChildren.set(parent, index);
    if (finds(node, rule.isOpen)) this.#alias(Hidden.Base, parent, line, declared(index));
    for (const base of pick(node, rule.bases)) this.#inherit(index, base);
    return index;
  }

  /** Where case doesn't count, a symbol is found through an alias in lower case. */
  #add(declaration: Parameters<FactsBuilder['declare']>[0]): number {
    const index = this.#facts.declare(declaration);
    const { name: spelled, parent, startLine, namespace } = declaration;
    const key = folded(this.#outline, spelled);
    if (key !== spelled) this.#alias(key, parent, startLine, declared(index), namespace);
    return index;
  }

  #kindIn(parent: number, kind: SymbolKind): SymbolKind {
    if (!TYPES.includes(this.#facts.at(parent).kind)) return kind;
    if (kind === 'function') return 'method';
    return kind === 'variable' ? 'field' : kind;
  }

  #parameterOf({ text }: Piece): Parameter {
    const usual = this.#outline.optionalMark?.test(text) ? 'optional' : 'required';
    return { name: '', type: UNKNOWN, arity: !this.#outline.hasClauses && REST_MARK.test(text) ? 'rest' : usual };
  }

  #isClauseOf(index: number, next: Pick<Declaration, 'name' | 'kind' | 'signature'>): boolean {
    const { name: first, kind, signature } = this.#facts.at(index);
    return (
      this.#outline.hasClauses === true && first === next.name && kind === next.kind && signature === next.signature
    );
  }

  /** Some grammars count the blank lines after a node as part of it. */
  #lastLineOf({ start, text }: SyntaxNode): number {
    return this.#lineAt(start + Math.max(0, text.trimEnd().length - 1));
  }

  #extend(index: number, node: SyntaxNode): number {
    const declaration = this.#facts.at(index);
    declaration.endLine = Math.max(declaration.endLine, this.#lastLineOf(node));
    return index;
  }

  #extensionOf({ text, start }: Piece, { owner }: Scope): number {
    const line = this.#lineAt(start);
    const place = { parent: owner, startLine: line, endLine: line, flags: Flag.Exported, namespace: NAMES };
    return getOrCreate(this.#singles, `${owner} extends ${text}`, () =>
      this.#add({ name: unquoted(text), kind: 'extension', ...place }),
    );
  }

  #alias(text: string, parent: number, line: number, type: Expr, namespace?: string): void {
    const place = { parent, startLine: line, endLine: line };
    this.#facts.declare({ name: text, kind: 'alias', ...place, flags: Flag.Hidden, type, namespace });
  }

  #joinModule(text: string): void {
    const module = folded(this.#outline, text);
    this.#alias(Hidden.Module(module), 0, 1, declared(0), MODULES);
    if (this.#outline.hasPackages) this.#alias(Hidden.Opened, 0, 1, special(PACKAGE, [moduleAt(module)]));
  }

  #inherit(owner: number, { text, start }: Piece): void {
    // In quotes, it may be a path.
    const type = unquoted(text) === text ? name(text, 0) : moduleAt(unquoted(text));
    this.#alias(Hidden.Base, owner, this.#lineAt(start), type);
  }

  #readImport(node: SyntaxNode, rule: ImportRule, owner: number): void {
    const members = pick(node, rule.members);
    if (rule.members !== undefined && members.length === 0) return;
    const [alias] = pick(node, rule.as);
    for (const { text, start } of pick(node, rule.module)) {
      const module = moduleAt(unquoted(text));
      const line = this.#lineAt(start);
      const bind = (local: Piece | undefined, target: Expr): void => {
        this.#facts.import(line, special(FILES_OF, [target], owner));
        if (!local) return;
        const key = folded(this.#outline, local.text);
        if (local !== node) this.#namings.add(local.start);
        this.#aliases.add(key);
        this.#alias(key, owner, line, target);
      };
      for (const each of members) bind(alias ?? each, member(module, folded(this.#outline, each.text)));
      if (members.length === 0) bind(alias, module);
      if (finds(node, rule.opens)) this.#alias(Hidden.Opened, owner, line, module);
    }
  }

  #noteCalls(node: SyntaxNode, rule: CallRule, scope: Scope): boolean {
    const callees = pick(node, rule.name);
    if (callees.length === 0) return false;
    const receiver = pick(node, rule.on)[0]?.text;
    const given = pick(node, rule.arguments);
    const isCounted = rule.arguments !== undefined && !given.some(({ text }) => /(?:\.\.\.|\*)$/.test(text));
    for (const callee of callees) this.#calls.push({ scope, callee, receiver, count: isCounted ? given.length : -1 });
    return true;
  }

  #isLocal(word: string, from: Scope): boolean {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) if (scope.locals.has(word)) return true;
    return false;
  }

  #qualifierOf(parts: readonly string[], scope: Scope): readonly string[] {
    const [first] = parts;
    if (first === undefined || (parts.length === 1 && this.#outline.self?.includes(first))) return parts;
    // An import may be named by its own code, as `require('a.b')` is.
    if (this.#aliases.has(parts.join('.')) && !this.#isLocal(first, scope)) return [parts.join('.')];
    return parts.every((part) => WORD.test(part)) && !this.#isLocal(first, scope) ? parts : [UNTYPED];
  }

  #writeCall({ scope, callee: { text, start }, receiver, count }: Call): void {
    const split = (whole: string): string[] => partsOfName(this.#outline, whole.slice(-MAX_NAME_LENGTH));
    const parts = receiver === undefined ? split(text) : [...split(receiver), folded(this.#outline, text)];
    const word = parts.pop()!;
    if (!WORD.test(word) || (parts.length === 0 && this.#isLocal(word, scope))) return;
    const site = special(writeSite({ qualifier: this.#qualifierOf(parts, scope), count }));
    const line = this.#lineAt(receiver === undefined && parts.length > 0 ? start + text.length - 1 : start);
    this.#facts.call(scope.owner, line, call(member(site, word, Space.Call, scope.owner)));
  }
}
