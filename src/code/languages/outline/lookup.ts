import { Flag } from '../../facts/declaration.ts';
import type { Expr } from '../../facts/expr.ts';
import { roleOf } from '../../files/role.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { Hidden, MODULES, NAMES, OutlineFlag } from './conventions.ts';
import { importedFile } from './files.ts';
import type { Outline } from './outline.ts';
import { folded, partsOfName, separatorsOf } from './spelling.ts';

export type Entities = readonly Entity[];
export type Fits = (entity: Entity) => boolean;

const NONE: Entities = [];
/** Asking more containers than this one by one costs more than asking who publishes the name. */
const FEW = 4;

const unique = (entities: Entities): Entities => [...new Set(entities)];
const isAnything: Fits = () => true;
const holdsMembers: Fits = (entity) => !entity.isFunction;
const isExported: Fits = (entity) => entity.has(Flag.Exported);

export function scopesAround(scope: Entity): Entity[] {
  return scope.parent ? [scope, ...scopesAround(scope.parent)] : [scope];
}

/** A file's role, if that sets it apart from the rest of the code. */
const sideOf = cached(undefined, (_linker, path: string) => {
  const role = roleOf(path, '', true);
  return role === 'test' || role === 'example' ? role : undefined;
});

/** Finds declarations by their names. A result that is empty lies outside the project; `undefined` means "look further". */
export class Lookup {
  readonly #outline: Outline;

  /** What an import or a supertype stands for. */
  readonly targetsOf: (linker: Linker, alias: Entity) => Entities = cached(NONE, (linker, alias: Entity) =>
    this.resolve(
      linker,
      alias.declaration.type,
      alias.name === Hidden.Base ? (alias.parent!.parent ?? alias.parent!) : alias.parent!,
    ),
  );

  /** A type's supertypes, the nearest first. */
  readonly ancestorsOf: (linker: Linker, type: Entity) => Entities = cached(NONE, (linker, type: Entity) => {
    const bases = this.#partsOf(linker, type)
      .flatMap((part) => linker.declaredIn(part, Hidden.Base))
      .flatMap((base) => this.targetsOf(linker, base));
    return unique([...bases, ...bases.flatMap((base) => this.ancestorsOf(linker, base))]);
  });

  /** The modules whose names a scope imports all at once. */
  readonly #openedIn = cached(NONE, (linker, scope: Entity): Entities =>
    unique(linker.declaredIn(scope, Hidden.Opened).flatMap((alias) => this.targetsOf(linker, alias))),
  );

  constructor(outline: Outline) {
    this.#outline = outline;
  }

  resolve(linker: Linker, { op, text, operands, at }: Expr, scope: Entity): Entities {
    if (op === 'declared') return [linker.at(scope.unit, at)];
    if (op === 'special') return this.#modules(linker, operands[0]!.text, scope);
    if (op === 'member') return this.membersOf(linker, this.resolve(linker, operands[0]!, scope), text, isAnything);
    if (op === 'name') return this.containersAt(linker, partsOfName(this.#outline, text), scope) ?? NONE;
    const file = importedFile(linker, this.#outline, text, scope.unit);
    return file ? [file] : this.#moduleNamed(linker, partsOfName(this.#outline, text), scope);
  }

  /** What a name means where it stands unqualified. */
  visible(linker: Linker, name: string, from: Entity, fits: Fits): Entities | undefined {
    const scopes = scopesAround(from).filter(({ kind }) => kind !== 'extension');
    const isBare: Fits = (entity) =>
      fits(entity) && !entity.has(OutlineFlag.NeedsReceiver) && entity.parent?.kind !== 'extension';
    for (const scope of scopes) {
      const aliases = this.#declaredIn(linker, scope, name).filter(({ kind }) => kind === 'alias');
      if (aliases.length > 0) return unique(aliases.flatMap((alias) => this.targetsOf(linker, alias))).filter(fits);
      const found = this.#inherited(linker, [scope], name, (entity) => entity.kind !== 'alias' && isBare(entity));
      if (found.length > 0) return found;
    }
    const opened = scopes.flatMap((scope) => this.#openedIn(linker, scope));
    const imported = this.#inherited(linker, opened, name, (entity) => isExported(entity) && isBare(entity));
    const found = imported.length > 0 ? imported : this.#globals(linker, name, from).filter(isBare);
    return found.length > 0 ? found : undefined;
  }

  /** The modules, types or variables that a qualifier names. */
  containersAt(linker: Linker, parts: readonly string[], from: Entity): Entities | undefined {
    if (this.#outline.self?.includes(parts[0]!)) return this.#descend(linker, [this.selfOf(from)], parts.slice(1));
    return this.#byLongestHead(linker, parts, (head) => {
      const visible = this.visible(linker, head, from, holdsMembers);
      const modules = visible?.length === 0 ? NONE : this.#modules(linker, head, from);
      return modules.length > 0 ? [...(visible ?? NONE), ...modules] : visible;
    });
  }

  selfOf(from: Entity): Entity {
    return scopesAround(from).find((scope) => !scope.isFunction && !scope.isData)!;
  }

  /** What is private comes last, since code that names it from outside must have been given it in some other way. */
  membersOf(linker: Linker, containers: Entities, name: string, fits: Fits): Entities {
    const offered = this.#inherited(linker, containers, name, (entity) => isExported(entity) && fits(entity));
    if (offered.length > 0) return offered;
    return this.#inherited(linker, containers, name, (entity) => entity.kind === 'alias' || fits(entity))
      .flatMap((entity) => (entity.kind === 'alias' ? this.targetsOf(linker, entity) : entity))
      .filter(fits);
  }

  /** All the symbols of this name that code in `from` could mean. */
  published(linker: Linker, name: string, { unit }: Entity): Entities {
    return this.#offered(linker, NAMES, name, unit);
  }

  #globals(linker: Linker, name: string, from: Entity): Entities {
    if (!this.#outline.declarations.some(({ isGlobal }) => isGlobal)) return NONE;
    return this.published(linker, name, from).filter((entity) => entity.has(OutlineFlag.Global));
  }

  #modules(linker: Linker, name: string, { unit }: Entity): Entities {
    return this.#offered(linker, MODULES, Hidden.Module(name), unit);
  }

  /** Tests and examples often stand in for a library's functions, which the rest of the code then doesn't mean. */
  #offered(linker: Linker, namespace: string, name: string, asker: Unit): Entities {
    const isOffered = (path: string): boolean => [undefined, sideOf(linker, asker.path)].includes(sideOf(linker, path));
    return linker.published(asker, namespace, name, isOffered).map((entity) => this.#behind(linker, entity));
  }

  /** An import never goes through other imports, one of which is itself. */
  #moduleNamed(linker: Linker, parts: readonly string[], from: Entity): Entities {
    if (this.#outline.self?.includes(parts[0]!)) return this.containersAt(linker, parts, from) ?? NONE;
    const isModule: Fits = (entity) => entity.kind === 'namespace' || entity.isType;
    const found = this.#byLongestHead(linker, parts, (head) => {
      const [own] = scopesAround(from)
        .map((scope) => this.#declaredIn(linker, scope, head).filter(isModule))
        .filter((entities) => entities.length > 0);
      const named = [
        ...(own ?? this.#globals(linker, head, from).filter(isModule)),
        ...this.#modules(linker, head, from),
      ];
      return named.length > 0 ? named : undefined;
    });
    return found ?? NONE;
  }

  /** A module's own name may have several parts. */
  #byLongestHead(
    linker: Linker,
    parts: readonly string[],
    find: (head: string) => Entities | undefined,
  ): Entities | undefined {
    for (let length = parts.length; length > 0; length--) {
      const found = find(parts.slice(0, length).join(separatorsOf(this.#outline)[0]));
      if (found) return this.#descend(linker, found, parts.slice(length));
    }
    return undefined;
  }

  #descend(linker: Linker, start: Entities, parts: readonly string[]): Entities {
    return parts.reduce((containers, part) => this.membersOf(linker, containers, part, holdsMembers), start);
  }

  /** The containers' own members or else those of their supertypes, less the ones that another of those overrides. */
  #inherited(linker: Linker, containers: Entities, name: string, fits: Fits): Entities {
    const publishers =
      containers.length > FEW ? new Set(linker.publishers(containers[0]!.unit, NAMES, name)) : undefined;
    if (publishers?.size === 0) return NONE;
    const ownOf = (container: Entity): Entities =>
      this.#partsOf(linker, container)
        .filter(({ unit }) => publishers?.has(unit.path) ?? true)
        .flatMap((part) => this.#declaredIn(linker, part, name))
        .filter(fits);
    const own = unique(containers.flatMap(ownOf));
    if (own.length > 0) return own;
    const holders = containers
      .flatMap((type) => this.ancestorsOf(linker, type))
      .filter((base) => ownOf(base).length > 0);
    const overridden = new Set(holders.flatMap((holder) => this.ancestorsOf(linker, holder)));
    return unique(holders.filter((holder) => !overridden.has(holder)).flatMap(ownOf));
  }

  /** The declarations that hold a container's members: it, what extends it, and in some languages its namesakes. */
  #partsOf(linker: Linker, container: Entity): Entities {
    const { parent, name, isFunction } = container;
    if (!parent || isFunction) return [container];
    const key = folded(this.#outline, name);
    const extensions = this.#declaredIn(linker, parent, key).filter(({ kind }) => kind === 'extension');
    if (!this.#outline.hasOpenTypes || parent.kind !== 'file') return unique([container, ...extensions]);
    const others = this.#outline.hasPackages
      ? this.#openedIn(linker, parent).flatMap((file) => this.#declaredIn(linker, file, key))
      : this.#globals(linker, key, container);
    return unique([container, ...extensions, ...others.filter(holdsMembers)]);
  }

  #declaredIn(linker: Linker, parent: Entity, name: string): Entities {
    return linker.declaredIn(parent, name).map((entity) => this.#behind(linker, entity));
  }

  /** A module's name, or a name in lower case, is an alias of a declaration in the same file. */
  #behind(linker: Linker, entity: Entity): Entity {
    const { type } = entity.declaration;
    return entity.kind === 'alias' && type.op === 'declared' ? linker.at(entity.unit, type.at) : entity;
  }
}
