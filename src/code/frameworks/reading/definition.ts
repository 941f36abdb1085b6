import { type DeclarationKind, Flag, isSymbol } from '../../facts/declaration.ts';
import { lineageOf, partsOf } from '../../linker/ancestry.ts';
import { declaredTypeOf } from '../../linker/evaluate.ts';
import { cachedByName } from '../../linker/linker.ts';
import { ownMembers } from '../../linker/members.ts';
import type { ProjectPaths } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { genericInstance, optionsOf } from '../../linker/value.ts';
import { isAmong, type Library, type Names } from '../model.ts';
import { Call } from './call.ts';
import { importsAny } from './origins.ts';
import { type Place, placeBeyond } from './place.ts';
import { Term } from './term.ts';
import { Type } from './type.ts';

const firstMember = cachedByName(undefined, (linker, type: Entity, name): Entity | undefined => {
  for (const holder of lineageOf(linker, genericInstance(type))) {
    const member =
      holder.kind === 'instance' && !holder.type.unit.isBuiltin && ownMembers(linker, holder.type, name)[0];
    if (member) return member;
  }
  return undefined;
});

/** A declaration of the project, in any file. Compare two by their `key`. */
export class Definition {
  readonly entity: Entity;
  readonly place: Place;
  readonly #from: Place;

  constructor(entity: Entity, from: Place) {
    this.entity = entity;
    this.place = placeBeyond(from, entity.unit);
    this.#from = from;
  }

  get name(): string {
    return this.entity.name;
  }

  get kind(): DeclarationKind {
    return this.entity.kind;
  }

  get key(): string {
    return this.entity.key;
  }

  get path(): string {
    return this.entity.unit.path;
  }

  get isSymbol(): boolean {
    return isSymbol(this.entity.declaration);
  }

  get parent(): Definition | undefined {
    const { parent } = this.entity;
    return parent && this.#of(this.place.linker.at(parent.unit, parent.index));
  }

  get file(): Definition {
    return this.#of(this.entity.unit.entity(0));
  }

  /** The nearest type around it. */
  get owner(): Definition | undefined {
    const { parent } = this;
    if (parent?.kind === 'extension') return parent.types[0]?.definition;
    return parent?.entity.isType ? parent : parent?.owner;
  }

  /** The project's files, for a model that goes by convention. */
  get paths(): ProjectPaths {
    return this.place.linker.paths;
  }

  fileAt(path: string): Definition | undefined {
    const file = this.place.linker.file(path);
    return file && this.#of(file);
  }

  imports(libraries: readonly Library[]): boolean {
    return importsAny(this.place.linker, this.entity.unit, libraries);
  }

  get annotations(): Call[] {
    return this.entity.declaration.annotations.map((site) => new Call(site, this.place));
  }

  annotation(names: Names): Call | undefined {
    return this.annotations.find(({ name }) => isAmong(name, names));
  }

  /** What a variable was given, or an alias stands for. */
  get value(): Term {
    return new Term(this.entity.declaration.type, this.place);
  }

  /** What it was given or, for a function or a getter, what it returns. */
  get values(): Term[] {
    const { entity, place } = this;
    if (!entity.isFunction && !entity.has(Flag.Getter)) return [this.value];
    return place.linker.relaysOf(entity).flatMap(({ kind, expr }) => (kind === 'result' ? new Term(expr, place) : []));
  }

  /** The types that it holds or returns. */
  get types(): Type[] {
    return optionsOf(declaredTypeOf(this.place.linker, this.entity)).map((type) => new Type(type, this.place));
  }

  /** Each with its declared type, and with its default as the text. */
  get parameters(): { name: string; term: Term }[] {
    return this.entity.declaration.parameters.map(({ name, type }) => ({ name, term: new Term(type, this.place) }));
  }

  /** The type that it is. */
  get asType(): Type {
    return new Type(genericInstance(this.entity), this.place);
  }

  /** Itself, then those of its supertypes that the project declares. */
  get lineage(): Definition[] {
    return this.asType.lineage.flatMap(({ definition }) => definition ?? []);
  }

  /** What it declares directly, in any of its parts. A change to any of them relinks the asker. */
  get members(): Definition[] {
    const { entity, place } = this;
    const parts = entity.isType ? partsOf(place.linker, entity) : [entity];
    return parts.flatMap((part) => place.linker.childrenOf(part)).map((member) => this.#of(member));
  }

  /** What it declares directly under this name. */
  ownMembers(name: string): Definition[] {
    const { entity, place } = this;
    const members = entity.isType ? ownMembers(place.linker, entity, name) : place.linker.declaredIn(entity, name);
    return members.map((member) => this.#of(member));
  }

  /** What it declares or inherits under this name. */
  member(name: string): Definition | undefined {
    if (!this.entity.isType) return this.ownMembers(name)[0];
    const member = firstMember(this.place.linker, this.entity, name);
    return member && this.#of(member);
  }

  #of(entity: Entity): Definition {
    return new Definition(entity, this.#from);
  }
}
