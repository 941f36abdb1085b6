/** The reasons to doubt that a symbol is unused, though nothing names it. */
import { getOrCreate, groupBy } from '../../base/collections.ts';
import { Flag } from '../facts/declaration.ts';
import { extensionOf, nameSet, parentOf } from '../files/paths.ts';
import type { Inventory, Part, Source } from './inventory.ts';
import { REFLECTS } from './name-links.ts';
import { wordOf } from './scan-text.ts';
import { goLibrariesOf, isPatch, mayFulfilInterface, mayServeLibrary } from './library-hooks.ts';
import {
  basesOf,
  has,
  hasForeignBase,
  isAnnotated,
  isCalledByLanguage,
  isData,
  isMember,
  isShipped,
  isType,
  lineageOf,
  propertyOf,
} from './traits.ts';

/** In these, frameworks scan for classes and make them by reflection. */
const SCANNED = nameSet('ruby php csharp jvm swift');
const SCANNED_NAME =
  /(?:Policy|Serializer|Decorator|Presenter|Helper|Observer|Listener|Controller|Factory|Seeder|Validator|Middleware|Interceptor|Provider|Subscriber|Handler|Consumer|Component|Preview|Job|Worker|Mailer|Channel|Module|Plugin|Startup|Application|Program|Config|Configuration|Meta|Media|ClassMethods)$/;
const HOOK_NAME =
  /^_?(?:on|before|after|pre|post|handle|visit|should|will|did|ng|boot|resolve|validate|clean)(?:[A-Z_]|$)|^(?:[Aa]fter|[Bb]efore|On|Configure)/;
const STARTS_PROGRAM = /^(?:_|main|Main|init|__\w+__|\w*[hH]andler|app|application)$/;
/** Files whose names tell a framework or a tool to load them. */
const CONVENTIONAL_FILE =
  /(?:^|\/)(?:\+[^/]*|_[a-z]\w*|page|layout|route|loading|error|not-found|template|default|middleware|proxy|instrumentation[\w-]*|entry|root|routes|main|index|app|server|worker|sw|hooks|sitemap|robots|manifest|apps|admin|urls|wsgi|asgi|conf|env|\w*settings\w*|\w*config\w*)\.[^/]*$/;
/** Folders whose files, or whose files' exports, a framework finds by their place. */
const CONVENTIONAL_FOLDER =
  /(?:^|\/)(?:pages|routes|migrations?|migrate|seeds?|seeders|plugins|settings|config|initializers|middleware|layouts|scripts|bin|public)\//i;
/** A line that loads whatever lies in its own file's folder. */
const LISTS_OWN_FOLDER =
  /(?:dir|directory|glob|load)(?:Sync)?(?:<.*>)?\((?:__dirname|import\.meta\.dirname)[,)]|(?:iter_modules|walk_packages)\(__path__|(?:import\.meta\.glob|require\.context)(?:<.*>)?\(['"]\.(?:\/\*|\/?['"])/i;
const REOPENS = /\b(?:class|module) ::/;
const USES_TRAIT = /^\s+use [A-Z\\]/;
const REGISTERS = /= (?:await )?[\w.]*(?:(?:intercept|register|subscribe|listen|watch|setInterval)\w*|\.on|\.use)\(/i;
/** A function expression is used where it stands, and its name is only for stack traces. */
const GIVES_FUNCTION = /[(,[]\s*(?:async )?function\*? ([\w$]+)/;
const TAKES_SELF = /\(\s*&?(?:mut )?self\b/;
const OVERRIDES_LIBRARY = /^(?:overrides|patches)\//;
const DIRECTIVE = /^\s*(?:\/\/(?:export |go:)|\*\s*@[A-Z]|@\w|#\[(?!derive|inline|allow|cfg|must_use|doc))/;
const STATED_OVERRIDE = /\b(?:override|partial|extern|native|external)\s|@objc|@IB/;

export class Conventions {
  readonly #inventory: Inventory;
  /** The files that the product's other files have an edge to. */
  readonly #used = new Set<Source>();
  readonly #siblings: Map<string, Source[]>;
  readonly #isListed = new Map<string, boolean>();
  readonly #goLibraries: string[];

  constructor(inventory: Inventory) {
    this.#inventory = inventory;
    for (const { uses, source } of inventory.parts.filter(isShipped)) {
      for (const { target, line } of uses)
        if (target.source !== source && line > 0 && target.symbol.kind !== 'namespace') this.#used.add(target.source);
    }
    this.#siblings = groupBy(inventory.sources.values(), siblingKey);
    this.#goLibraries = goLibrariesOf(inventory);
  }

  /** Whether something outside the project's text may use it, once the type or the file around it is in use. */
  mayBeFound(part: Part): boolean {
    const { symbol, source, parent } = part;
    const lines = this.#inventory.graph.lines(symbol.file);
    const head = lines.slice(symbol.startLine - 1, symbol.line).join(' ');
    if (
      isAnnotated(part) ||
      isCalledByLanguage(part) ||
      STATED_OVERRIDE.test(head) ||
      DIRECTIVE.test(lines[symbol.startLine - 2] ?? '')
    )
      return true;
    if (source.family === 'javascript' && GIVES_FUNCTION.exec(lines[symbol.line - 1]!)?.[1] === symbol.name)
      return true;
    // A method without a type stands in a macro's own syntax.
    if (source.family === 'rust' && symbol.kind === 'function' && TAKES_SELF.test(head + lines[symbol.line]))
      return true;
    if (OVERRIDES_LIBRARY.test(symbol.file)) return true;
    if (isPatch(part) || (source.family === 'ruby' && REOPENS.test(head))) return true;
    if (
      isType(part) &&
      (hasForeignBase(part) ||
        (SCANNED.has(source.family) && (basesOf(part).length > 0 || SCANNED_NAME.test(symbol.name))))
    )
      return true;
    // Unless the project has a use for one of them, what bears one name in several places follows a convention.
    const namesakes = this.#inventory.named.get(wordOf(symbol.name)) ?? [];
    const isRepeated = namesakes.some(
      (other) =>
        other.parent !== parent && other.symbol.kind === symbol.kind && other.users.length === 0 && isShipped(other),
    );
    if (isMember(part)) return isRepeated || this.#isHook(part);
    if (
      STARTS_PROGRAM.test(symbol.name) ||
      (symbol.kind === 'namespace' && (source.family !== 'ruby' || part.children.length === 0))
    )
      return true;
    const isOffered = symbol.exported || source.family !== 'javascript';
    if (isData(part) && this.#isSetting(part, lines)) return true;
    return isOffered && (isRepeated || this.isLoadedByPlace(source));
  }

  #isHook(member: Part): boolean {
    const { symbol, source, parent, isConformance } = member;
    const owners = this.#inventory.ownersOf(member);
    if (symbol.kind === 'field' || isConformance || isData(parent!) || owners.length === 0 || isType(member))
      return true;
    if (owners.some((owner) => owner.symbol.kind === 'enum') || propertyOf(member) !== wordOf(symbol.name)) return true;
    const lineage = owners.flatMap(lineageOf);
    const isLookedUp = lineage.some(({ symbol: { file, startLine, endLine } }) =>
      this.#inventory.graph
        .lines(file)
        .slice(startLine - 1, endLine)
        .some((line) => /\b(?:this|self)\b|\bsend\(/.test(line) && REFLECTS.test(line)),
    );
    if (isLookedUp || HOOK_NAME.test(symbol.name) || mayFulfilInterface(this.#inventory, member, this.#goLibraries))
      return true;
    // A trait's code runs as its user's, and so can call private methods.
    const usesTrait =
      source.family === 'php' && this.#inventory.graph.lines(symbol.file).some((line) => USES_TRAIT.test(line));
    if (has(member, Flag.Private) && !usesTrait && source.family !== 'ruby' && source.family !== 'python') return false;
    // What is mixed into a library's class, or inherited by one, can override its methods too.
    const heirs = owners.flatMap((owner) =>
      owner.users.filter((user) => isType(user) && basesOf(user).includes(owner)),
    );
    const isScanned =
      SCANNED.has(source.family) &&
      owners.some(({ symbol: { name } }) => SCANNED_NAME.test(name) && !name.endsWith('Helper'));
    return (
      isScanned ||
      mayServeLibrary(this.#inventory, member, [...owners, ...heirs]) ||
      (isData(member) && owners.some(isAnnotated))
    );
  }

  /** A variable that a tool may read by its name, or that is there for its initialiser or its place in a series. */
  #isSetting({ symbol, source, uses }: Part, lines: readonly string[]): boolean {
    const text = lines.slice(symbol.startLine - 1, symbol.endLine).join(' ');
    if (source.family === 'go') return !text.includes('=') || /\biota\b|\(/.test(text);
    if (source.family === 'python')
      return (
        symbol.name !== symbol.name.toUpperCase() ||
        CONVENTIONAL_FILE.test(symbol.file) ||
        CONVENTIONAL_FOLDER.test(symbol.file)
      );
    if (source.family === 'shell' || source.family === 'php') return true;
    if (REGISTERS.test(text)) return true;
    return !symbol.exported && (/[\w>]\(/.test(text) || uses.some(({ kind }) => kind === 'calls'));
  }

  /** A file that nothing uses is dead only where its neighbours are used, and so are not found by their folder. */
  isLoadedByPlace(source: Source): boolean {
    const { family, file } = source;
    if (family === 'go' || family === 'rust' || family === 'c') return false;
    if (
      this.#used.has(source) &&
      !source.parts.some(({ symbol }) => symbol.kind === 'route' && family === 'javascript')
    )
      return false;
    if (
      CONVENTIONAL_FILE.test(file.path) ||
      CONVENTIONAL_FOLDER.test(file.path) ||
      source.parts.some(({ symbol }) => symbol.kind === 'route')
    )
      return true;
    if (this.#isInListedFolder(source)) return true;
    const others = this.#siblings
      .get(siblingKey(source))!
      .filter((other) => other !== source && isShipped(other.parts[0]!));
    return 2 * others.filter((other) => this.#used.has(other)).length <= others.length;
  }

  #isInListedFolder(source: Source): boolean {
    const key = siblingKey(source);
    const lists = ({ file }: Source): boolean =>
      this.#inventory.graph.lines(file.path).some((line) => LISTS_OWN_FOLDER.test(line));
    return getOrCreate(this.#isListed, key, () => this.#siblings.get(key)!.some(lists));
  }
}

function siblingKey({ file: { path } }: Source): string {
  return `${parentOf(path)} ${extensionOf(path).replace(/x$/, '')}`;
}
