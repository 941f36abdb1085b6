import { type Declaration, type DeclarationKind, Flag } from '../../facts/declaration.ts';
import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import { Published } from './conventions.ts';
import { Cursor } from './syntax/cursor.ts';
import type { Macro } from './syntax/directives.ts';
import type { Dialect } from './syntax/keywords.ts';
import type { TokenList } from './syntax/token-list.ts';

export interface SourceFile {
  readonly facts: FactsBuilder;
  readonly dialect: Dialect;
  readonly isHeader: boolean;
  /** The extension that holds a class's out-of-line members, by its parent and the class's spelling. */
  readonly extensions: Map<string, number>;
  /** The parameter types of each C++ function as written, which become its signature if it has overloads. */
  readonly spellings: Map<number, string>;
  /** The file's macros that define functions, by name. */
  readonly functionDefiners: ReadonlyMap<string, Macro>;
  expansionBudget: number;
  /** The fixture of each suite of Boost.Test that is open. */
  readonly suites: Expr[];
  /** What is read once the file's own tokens have been. */
  readonly postponed: (() => void)[];
}

/** Where the code that is being read stands. */
export interface Context {
  place: 'namespace' | 'record' | 'function' | 'macro';
  /** The parent of what is declared here. */
  parent: number;
  /** The declaration that references come from. */
  author: number;
  /** Where the lookup of a name starts. It skips functions that declare no types, so that they share their names. */
  lookupScope: number;
  /** The path of the enclosing namespace. */
  namespace: string;
  isInAnonymousNamespace: boolean;
  /** What `this` points at. */
  self: Expr;
  /** The last word of the label above, such as `public` or `signals`, in a class. */
  section: string;
  /** What the enclosing function or lambda returns. */
  returned: Expr[];
}

export interface Word {
  text: string;
  line: number;
}

type Linkage = 'external' | 'internal' | 'type';

/** Parses tokens straight into facts, with no tree in between. The functions that take it each read one construct. */
export class Reader extends Cursor {
  readonly file: SourceFile;
  readonly facts: FactsBuilder;
  readonly isCpp: boolean;
  context: Context = {
    place: 'namespace',
    parent: 0,
    author: 0,
    lookupScope: 0,
    namespace: '',
    isInAnonymousNamespace: false,
    self: UNKNOWN,
    section: '',
    returned: [],
  };
  locals: Scope = new Scope();
  /** The parameters of a `template <…>` whose declaration is still to come. */
  templateParameters: { at: number }[] = [];
  readonly #mentioned = new Set<string>();

  constructor(tokens: TokenList, file: SourceFile) {
    super(tokens);
    this.file = file;
    this.facts = file.facts;
    this.isCpp = file.dialect === 'cpp';
  }

  get isInBody(): boolean {
    return this.context.place === 'function' || this.context.place === 'macro';
  }

  /** A reader of other tokens that stand at this place. */
  over(tokens: TokenList, changes?: Partial<SourceFile>): Reader {
    const reader = new Reader(tokens, { ...this.file, ...changes });
    [reader.context, reader.locals] = [this.context, this.locals];
    return reader;
  }

  within<Result>(changes: Partial<Context>, read: () => Result): Result {
    const outer = this.context;
    this.context = { ...outer, ...changes };
    const result = this.inBlock(read);
    this.context = outer;
    return result;
  }

  inBlock<Result>(read: () => Result): Result {
    const outer = this.locals;
    this.locals = new Scope(outer);
    const result = read();
    this.locals = outer;
    return result;
  }

  parentOutsideClasses(): number {
    let { parent } = this.context;
    while (this.facts.at(parent).kind === 'class') parent = this.facts.at(parent).parent;
    return parent;
  }

  /** The parent for a type, an alias or a `using`. Inside a function, names are looked up in it from here on. */
  typeParent(): number {
    if (this.isInBody) this.context.lookupScope = this.context.parent;
    return this.context.parent;
  }

  /** Unless `given` says otherwise, it belongs to this place and spans the line of its name. */
  declare({ text, line }: Word, kind: DeclarationKind, given: Partial<Declaration>): number {
    const { parent } = this.context;
    return this.facts.declare({ name: text, kind, parent, line, startLine: line, endLine: line, ...given });
  }

  /** How a declaration made here is offered to other files. */
  publication(linkage: Linkage, flags = 0): { flags: number; namespace: string | undefined } {
    const { place, namespace, isInAnonymousNamespace } = this.context;
    if (place !== 'namespace')
      return { flags: place === 'record' ? flags | Flag.Exported : flags, namespace: undefined };
    const isExternal = linkage === 'external' && !isInAnonymousNamespace;
    if (isExternal || (this.file.isHeader && linkage === 'type')) return { flags: flags | Flag.Exported, namespace };
    if (this.file.isHeader) return { flags, namespace };
    const isOpaque = linkage === 'type' && !isInAnonymousNamespace;
    return { flags, namespace: isOpaque ? Published.OpaqueTypes + namespace : undefined };
  }

  /** Records a use, unless the current declaration has already made the one that `key` stands for. */
  mention(key: string, line: number, target: Expr): void {
    if (this.#mentioned.size < this.#mentioned.add(key).size) this.facts.use(this.context.author, line, target);
  }

  /** Starts a declaration, and returns the mark that `claimReferences` takes. */
  beginDeclaration(): number {
    if (!this.isInBody && this.#mentioned.size > 0) this.#mentioned.clear();
    return this.facts.references.length;
  }

  /** A declaration's type is read before its name, so what the type mentions is credited afterwards. */
  claimReferences(mark: number, declaration: number): void {
    const { references } = this.facts;
    for (let at = mark; at < references.length; at++) {
      if (references[at]!.from === this.context.author) references[at]!.from = declaration;
    }
  }

  /** Makes `declaration` the owner of the template parameters before it. */
  claimTemplate(declaration: number): void {
    const parameters = this.templateParameters.splice(0);
    for (const parameter of parameters) parameter.at = declaration;
    this.facts.at(declaration).typeParameters = parameters.map(() => UNKNOWN);
  }
}
