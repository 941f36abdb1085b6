import { appended, firstDefined, getOrCreate, NONE } from '../../base/collections.ts';
import type { DeclarationKind } from '../facts/declaration.ts';
import type { CallSite } from '../linker/callees.ts';
import { cachedByName, type Linker } from '../linker/linker.ts';
import type { Conventions, NameUse } from '../linker/rules.ts';
import type { Traits } from '../linker/surface-changes.ts';
import type { Unit } from '../linker/unit.ts';
import { optionsOf, type Value } from '../linker/value.ts';
import { isAmong, type Model, type Rule } from './model.ts';
import { models as generalModels } from './models/any/index.ts';
import { Call } from './reading/call.ts';
import { Definition } from './reading/definition.ts';
import { calleeName } from './reading/names.ts';
import { importsAny } from './reading/origins.ts';
import { placeIn } from './reading/place.ts';
import type { Term } from './reading/term.ts';
import { Type } from './reading/type.ts';
import { MODELS_BY_FAMILY } from './registry.ts';
import { takesRouter } from './router-flow.ts';

type RuleOn<Kind extends Rule['on']> = Extract<Rule, { on: Kind }>;

export interface Entry<Kind extends Rule['on'] = Rule['on']> {
  model: Model;
  rule: RuleOn<Kind>;
}

const MAX_KNOWN_NAMES = 50_000;

/** The rules that are on one kind of thing, by the names that they apply to. */
class RulesByName<Kind extends Rule['on'] = Rule['on']> {
  readonly all: Entry<Kind>[] = [];
  readonly #listed = new Set<string>();
  /** The rules that have a pattern, or no names. */
  readonly #unlisted: Entry<Kind>[] = [];
  readonly #found = new Map<string, readonly Entry<Kind>[]>();

  add(entry: Entry<Kind>): void {
    const { names } = entry.rule;
    this.all.push(entry);
    if (names === undefined || names instanceof RegExp) this.#unlisted.push(entry);
    else for (const name of names) this.#listed.add(name);
  }

  named(name: string): readonly Entry<Kind>[] {
    let found = this.#found.get(name);
    if (found) return found;
    found = NONE;
    for (const entry of this.#listed.has(name) ? this.all : this.#unlisted) {
      if (!entry.rule.names || isAmong(name, entry.rule.names)) found = appended(found, entry);
    }
    if (this.#found.size === MAX_KNOWN_NAMES) this.#found.clear();
    this.#found.set(name, found);
    return found;
  }
}

/** The rules of one family of languages, found by what they are on and by name. */
export class Rulebook {
  readonly #models: readonly Model[];
  readonly #rules = new Map<Rule['on'], RulesByName>();
  readonly #declarationRules = new Map<DeclarationKind, RulesByName<'declaration'>>();
  readonly #routerNames = { types: new Map<string, boolean>(), names: new Map<string, boolean>() };
  readonly #appliesIn = cachedByName(false, (linker, model: Model, path): boolean => {
    const file = linker.file(path)!;
    if (model.libraries && importsAny(linker, file.unit, model.libraries)) return true;
    return model.appliesIn?.(new Definition(file, placeIn(linker, this, file.unit))) ?? false;
  });
  /** Whether any model tells routers by a name. */
  readonly knowsRouters: boolean;

  constructor(models: readonly Model[]) {
    this.#models = models;
    this.knowsRouters = models.some(({ routers }) => routers);
    for (const model of models) {
      for (const rule of model.rules) {
        getOrCreate(this.#rules, rule.on, () => new RulesByName()).add({ model, rule });
        if (rule.on !== 'declaration') continue;
        for (const kind of new Set(rule.kinds))
          getOrCreate(this.#declarationRules, kind, () => new RulesByName<'declaration'>()).add({ model, rule });
      }
    }
  }

  /** Every rule of a kind. */
  all<Kind extends Rule['on']>(on: Kind): readonly Entry<Kind>[] {
    return this.#on(on)?.all ?? NONE;
  }

  named<Kind extends Rule['on']>(on: Kind, name: string): readonly Entry<Kind>[] {
    return this.#on(on)?.named(name) ?? NONE;
  }

  forDeclaration(kind: DeclarationKind, name: string): readonly Entry<'declaration'>[] {
    return this.#declarationRules.get(kind)?.named(name) ?? NONE;
  }

  appliesIn(linker: Linker, model: Model, unit: Unit): boolean {
    if (!model.libraries && !model.appliesIn) return true;
    return !unit.isBuiltin && this.#appliesIn(linker, model, unit.path);
  }

  appliesTo(model: Model, call: Call): boolean {
    const { linker, unit } = call.place;
    return this.appliesIn(linker, model, unit) || (model.libraries !== undefined && call.comesFrom(model.libraries));
  }

  returnedRouter(call: Call): Term | undefined {
    return firstDefined(this.#models, (model) => model.returnedRouter?.(call));
  }

  /** Whether some model knows a router by this name of a type, or of an untyped variable. */
  namesRouter(by: 'types' | 'names', name: string): boolean {
    const known = by === 'types' ? this.#routerNames.types : this.#routerNames.names;
    return known.get(name) ?? this.#learnRouterName(by, name);
  }

  #on<Kind extends Rule['on']>(on: Kind): RulesByName<Kind> | undefined {
    return this.#rules.get(on) as RulesByName<Kind> | undefined;
  }

  #learnRouterName(by: 'types' | 'names', name: string): boolean {
    const isRouter = this.#models.some(({ routers }) => isAmong(name, routers?.[by]));
    this.#routerNames[by].set(name, isRouter);
    return isRouter;
  }
}

/** The rulebooks of a project's families, and what they tell the linker. */
export class Rulebooks implements Conventions {
  readonly #byFamily: ReadonlyMap<string, Rulebook>;

  private constructor(byFamily: ReadonlyMap<string, Rulebook>) {
    this.#byFamily = byFamily;
  }

  static async load(families: readonly string[]): Promise<Rulebooks> {
    const byFamily = new Map<string, Rulebook>();
    for (const family of new Set(families)) {
      const own = (await MODELS_BY_FAMILY[family]?.())?.models ?? NONE;
      byFamily.set(family, new Rulebook([...own, ...generalModels]));
    }
    return new Rulebooks(byFamily);
  }

  /** A file of a family that was not loaded has none. */
  readonly traitsOf: Traits = ({ receiver, parameters }, outline) => {
    const rulebook = this.#byFamily.get(outline.family);
    return rulebook?.knowsRouters && takesRouter(rulebook, receiver, parameters, outline) ? 'takes a router' : '';
  };

  of({ family }: Unit): Rulebook {
    return this.#byFamily.get(family)!;
  }

  resultOfCall(linker: Linker, { expr, unit }: CallSite): Value | undefined {
    const rulebook = this.of(unit);
    if (rulebook.all('value').length === 0 || unit.isBuiltin) return undefined;
    for (const { model, rule } of rulebook.named('value', calleeName(expr, unit))) {
      const call = new Call(expr, placeIn(linker, rulebook, unit));
      const value = rulebook.appliesTo(model, call) ? rule.run(call) : undefined;
      if (value) return value;
    }
    return undefined;
  }

  missingMember(linker: Linker, receiver: Value, { name, scope: { unit } }: NameUse): Value | undefined {
    const rulebook = this.of(unit);
    if (receiver.kind === 'unknown') return undefined;
    for (const { rule } of rulebook.named('member', name)) {
      for (const option of optionsOf(receiver)) {
        const value = rule.run(new Type(option, placeIn(linker, rulebook, unit)), name);
        if (value) return value;
      }
    }
    return undefined;
  }
}
