/**
 * What may run what. The index's edges are its certain links. The doubtful ones stand for all that the index can't
 * know: calls on untyped values, methods that a library calls, and files that are found by their names.
 *
 * A file's own node means that the file is loaded. Each type has a node besides, which means that it may have an
 * instance: a call by name reaches a method only for the tests that reach that node.
 */
import { checkpoint } from '../../base/checkpoint.ts';
import { parentOf } from '../files/paths.ts';
import { type Inventory, isListed, ownerKey, type Part, type Source, typeKey, type Use } from './inventory.ts';
import { NameLinks } from './name-links.ts';
import { ReachGraph } from './reach-graph.ts';
import { CERTAIN, doubtOf, FREE, type Step } from './step.ts';
import { isAnnotated, isBuiltIn, isData, isMember, isShipped, mustImport } from './traits.ts';

/** The nodes of the tests that go on from one page to another. */
export const FOLLOWS_LINKS = 'follows links';
export const FOLLOWS_REDIRECTS = 'follows redirects';

/** The node for what runs around any request. */
export const SERVES = 'serves a request';

export class RunGraph {
  readonly inventory: Inventory;
  readonly links: ReachGraph<Step>;
  readonly #names: NameLinks;

  constructor(inventory: Inventory) {
    this.inventory = inventory;
    this.links = new ReachGraph(inventory.parts.length);
    this.#names = new NameLinks(inventory, this.links);
    const sources = [...inventory.sources.values()].filter(({ file }) => file.role !== 'docs');
    for (const source of sources) this.#linkMentions(source);
    this.#names.finish((part) => [this.#nodeOf(part), this.#gateOf(part)]);
    for (const source of sources) this.#linkEdges(source);
  }

  /** Whether a part that passes `test` has an edge to this one, or may mean it by a word. */
  isUsed(part: Part, test: (user: Part) => boolean = () => true): boolean {
    return part.users.some(test) || this.#names.isNamed(part, test);
  }

  /** The node for starting a file as a program. */
  programOf({ file }: Source): number {
    return this.links.hub(`program ${file.path}`);
  }

  /** The node that runs a line of a part. */
  runnerOf({ parent, source, index }: Part, line: number): number {
    return !parent && source.programLines.has(line) ? this.programOf(source) : index;
  }

  #linkMentions(source: Source): void {
    checkpoint();
    const handlerNames = new Set([...handlersListedIn(source)].map(({ symbol }) => symbol.name));
    this.#names.addSource(source, (part, { word, line }) => {
      const isIdle = source.listingLines.has(line) || (isTable(part) && handlerNames.has(word));
      return isIdle ? undefined : this.runnerOf(part, line);
    });
  }

  #linkEdges(source: Source): void {
    checkpoint();
    const handlers = handlersListedIn(source);
    for (const part of source.parts) {
      for (const use of part.uses) {
        const from = this.runnerOf(part, use.line);
        const isOnlyLoaded = isListed(part, use) || (isTable(part) && handlers.has(use.target) && use.kind !== 'calls');
        if (isOnlyLoaded) this.links.link(from, use.target.source.parts[0]!.index, CERTAIN);
        else this.#linkUse(part, from, use);
      }
    }
    this.#linkPackage(source);
  }

  #linkUse(part: Part, from: number, use: Use): void {
    const { kind, target, reason, line, isInferred } = use;
    const loaded = target.source.parts[0]!.index;
    const place = `${part.symbol.file}:${line}`;
    const step = isInferred ? doubtOf(target, `is inferred from a name at ${place}`) : CERTAIN;
    if (line === 0) {
      // What overrides a method in one test is never run by another.
      this.links.link(from, target.index, FREE, isShipped(target) ? undefined : this.#gateOf(target));
    } else if (reason === 'request' && isShipped(part) && part.source.family !== 'javascript') {
      // A server only writes the address into its reply.
      const followed = doubtOf(target, `may be reached through the address at ${place}`);
      this.links.link(
        from,
        target.index,
        followed,
        this.links.hub(part.source.family === '' ? FOLLOWS_LINKS : FOLLOWS_REDIRECTS),
      );
    } else if (kind === 'dispatches' && (reason === 'callback' || reason === 'handler table')) {
      // Who runs a callback runs many. A test runs those that it hands over, or that a file hands over once loaded.
      const isHandedHere = part.uses.some((other) => other.target === target && other.kind === 'references');
      if (isHandedHere) this.links.link(from, target.index, step);
      else if (
        !target.users.some((user) => user.uses.some((other) => other.target === target && other.kind !== 'dispatches'))
      )
        this.links.link(from, target.index, doubtOf(target, `may be the callback at ${place}`), loaded);
    } else {
      const isGuess = isInferred || (reason?.startsWith('event') ?? false);
      const gate = isGuess && !isShipped(target) && target.source.family !== '' ? loaded : undefined;
      this.links.link(from, target.index, step, gate);
      this.links.link(from, this.#nodeOf(target), step, gate);
    }
  }

  /** A namespace is declared in many files, and naming it loads none of them. */
  #nodeOf({ symbol, source, index }: Part): number {
    return symbol.kind === 'namespace' ? this.links.hub(typeKey(source, symbol.qualifiedName)) : index;
  }

  /** A type that nothing names, or that is annotated, may be made by reflection: then a method's name is enough. */
  #gateOf(part: Part): number | undefined {
    const owners = isMember(part) ? this.inventory.ownersOf(part) : [];
    const isMadeInSight =
      !owners.some((owner) => isAnnotated(owner) || isBuiltIn(owner)) && owners.some((owner) => this.isUsed(owner));
    if (isMadeInSight) return this.links.hub(ownerKey(part));
    const isRegistered = owners.length === 0 && isAnnotated(part);
    const mustBeLoaded = !isShipped(part) || (mustImport(part.source) && !isRegistered);
    return mustBeLoaded ? part.source.parts[0]!.index : undefined;
  }

  /** Go loads a package as a whole, and Python loads the package around a module. */
  #linkPackage({ family, file: { path }, parts }: Source): void {
    const { index } = parts[0]!;
    if (family === 'python') {
      const around = this.inventory.sources.get(`${parentOf(path.replace(/\/__init__\.py$/, ''))}/__init__.py`);
      if (around) this.links.link(index, around.parts[0]!.index, FREE);
    } else if (family === 'go') {
      const whole = this.links.hub(`package ${parentOf(path)}`);
      this.links.link(index, whole, FREE);
      if (!path.endsWith('_test.go')) this.links.link(whole, index, FREE);
    }
  }
}

/** A table of routes only lists its handlers, which run for those who request them. */
function isTable(part: Part): boolean {
  return part.symbol.role === 'product' && (!part.parent || isData(part));
}

function handlersListedIn({ parts }: Source): Set<Part> {
  const routes = parts.filter(({ symbol }) => symbol.kind === 'route');
  return new Set(routes.flatMap(({ uses }) => uses.map(({ target }) => target)));
}
