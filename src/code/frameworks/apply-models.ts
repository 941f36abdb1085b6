/** Runs the models' rules and the general mechanisms over one file. */
import { NONE } from '../../base/collections.ts';
import { COMPUTES, type Expr } from '../facts/expr.ts';
import type { Reference } from '../facts/reference.ts';
import type { Role } from '../files/role.ts';
import type { FileLinking } from '../linker/file-linking.ts';
import type { Entity } from '../linker/unit.ts';
import { isMessageClassChannel, isTableChannel } from './channels.ts';
import { FileWiring } from './file-wiring.ts';
import { isOperation, joinOperations } from './graphql-operations.ts';
import { Halves } from './halves.ts';
import { joinLiterals, joinSql } from './literals.ts';
import { isAmong } from './model.ts';
import { Body } from './reading/body.ts';
import { Definition } from './reading/definition.ts';
import { calleeName, simpleName } from './reading/names.ts';
import { type Place, placeIn } from './reading/place.ts';
import { Site } from './reading/site.ts';
import { Term } from './reading/term.ts';
import type { Spot } from './route-halves.ts';
import { keepResult, keepStored, passRouters, passToOverride, takesRouter } from './router-flow.ts';
import type { Wiring } from './routing/wiring.ts';
import type { Rulebook, Rulebooks } from './rulebook.ts';
import { addSpelledTexts, makesAddress, maySpellText, type SpelledText } from './spelled-texts.ts';
import { rulesFor, Wrappers } from './wrappers.ts';

export interface ModelContext {
  rulebooks: Rulebooks;
  role: Role;
  idOf(symbol: Entity): number;
}

/** What a wrapper could pass on as an address or a key. */
const KEY_LIKE = /^\S*[A-Za-z/]\S*$/;
/** Every address, key and query has one of these, and a number has none. */
const TELLING = /[A-Za-z_/]/;
const isTelling = ({ text }: SpelledText): boolean => TELLING.test(text);
const TEST_RANK = -1;

class Application {
  readonly #file: FileLinking;
  readonly #rulebook: Rulebook;
  readonly #isTest: boolean;
  readonly #guessesKeys: boolean;
  readonly #body: Body;
  readonly #wiring: FileWiring;
  readonly #wrappers: Wrappers;
  /** How many halves the rules have given. A text that a rule has read is not guessed at. */
  #halves = 0;
  /** The computations that told nothing. Each may stand on thousands of lines. */
  readonly #silent = new Set<Expr>();

  constructor(file: FileLinking, { rulebooks, role, idOf }: ModelContext) {
    this.#file = file;
    this.#rulebook = rulebooks.of(file.unit);
    this.#isTest = role === 'test';
    // What a build script or a copied library spells is no key of the application's.
    this.#guessesKeys = role !== 'config' && role !== 'vendored' && file.unit.family !== 'data';
    this.#body = new Body(file.unit, file.references);
    this.#wiring = new FileWiring(idOf);
    this.#wrappers = new Wrappers(this.#body);
  }

  run(): Wiring {
    const { references, declarationLines } = this.#file;
    declarationLines.forEach((_, index) => this.#readDeclaration(index));
    const annotations = new Set<Expr>();
    for (const { kind, expr } of references) if (kind === 'annotation') annotations.add(expr);
    for (const index of this.#body.outerFirst()) {
      const reference = references[index]!;
      // A decorator is both a call and an annotation.
      if (reference.kind === 'call' && annotations.size > 0 && annotations.has(reference.expr)) continue;
      if (reference.kind === 'call' || reference.kind === 'notation') this.#readCall(index);
      else if (reference.kind === 'annotation') this.#readAnnotation(index);
      else if (reference.kind === 'result') this.#readResult(reference);
      else if (reference.kind === 'use') this.#readUse(reference);
    }
    this.#followRouters();
    if (this.#isTest) this.#demoteStandIns();
    return this.#wiring.finish();
  }

  get #place(): Place {
    return placeIn(this.#file.linker, this.#rulebook, this.#file.unit, this.#body);
  }

  #spot(at: Pick<Reference, 'from' | 'line' | 'endLine'>, site?: Site): Spot {
    const [file, wiring, { line, endLine }] = [this.#file, this.#wiring, at];
    return {
      file,
      body: this.#body,
      wiring,
      wrappers: this.#wrappers,
      author: file.authorOf(at),
      line,
      endLine,
      site,
      isRelayed: false,
      caller: undefined,
      admits: this.#admits,
    };
  }

  readonly #admits = (): boolean => ++this.#halves > 0;

  #readDeclaration(index: number): void {
    const { linker, unit, declarationLines } = this.#file;
    const { kind, name, bases } = unit.declarations[index]!;
    const entries = this.#rulebook.forDeclaration(kind, index === 0 ? unit.path : name);
    const subtypeEntries = bases.length > 0 ? this.#rulebook.all('subtype') : NONE;
    if (subtypeEntries.length === 0 && entries.length === 0) return;
    const definition = new Definition(unit.entity(index), this.#place);
    const { line, endLine } = declarationLines[index]!;
    const out = new Halves(this.#spot({ from: index, line, endLine: index === 0 ? line : endLine }));
    for (const { model, rule } of entries) {
      if (this.#rulebook.appliesIn(linker, model, unit)) rule.run(definition, out);
    }
    if (subtypeEntries.length === 0) return;
    const type = kind === 'extension' ? definition.types[0]?.definition : definition;
    const supertypes = type?.asType.lineage.slice(1) ?? [];
    const units = [unit, ...supertypes.flatMap((supertype) => supertype.definition?.entity.unit ?? [])];
    for (const { model, rule } of subtypeEntries) {
      const matching = supertypes.filter((supertype) => !rule.names || isAmong(supertype.name, rule.names));
      if (matching.length === 0 || !units.some((home) => this.#rulebook.appliesIn(linker, model, home))) continue;
      // A type may implement one generic interface several times.
      for (const supertype of matching.filter((found, i) => i === 0 || found.args.length > 0))
        rule.run(type!, supertype, out);
    }
  }

  #readCall(index: number): void {
    const { unit, references, callees } = this.#file;
    const { expr } = references[index]!;
    if (expr.position === COMPUTES && this.#silent.has(expr)) return;
    if (!maySpellText(expr) && this.#rulebook.named('call', calleeName(expr, unit)).length === 0) return;
    const site = new Site(index, this.#place, callees[index] ?? NONE);
    const before = this.#halves;
    const rules = rulesFor(site);
    for (const { rule } of rules) rule.run(site, new Halves(this.#spot(site.reference, site)));
    const texts = this.#textsOf(site);
    let hasAddress = false;
    for (let i = 1; i < expr.operands.length && !hasAddress; i++)
      hasAddress = makesAddress(site.place, expr.operands[i]!);
    if (!hasAddress && !texts.some(isTelling)) {
      if (expr.position === COMPUTES && rules.length === 0) this.#silent.add(expr);
      return;
    }
    const spot = this.#spot(site.reference, site);
    if (hasAddress || texts.some(({ text }) => KEY_LIKE.test(text))) this.#wrappers.apply(site, spot);
    this.#readTexts(texts, site.name, spot, before);
  }

  #readAnnotation(index: number): void {
    const site = new Site(index, this.#place);
    const [spot, before] = [this.#spot(site.reference, site), this.#halves];
    for (const { model, rule } of this.#rulebook.named('annotation', site.name)) {
      if (this.#rulebook.appliesTo(model, site)) rule.run(site, new Halves(spot));
    }
    // An address in an annotation declares a route far more often than it requests one.
    this.#readTexts(
      this.#textsOf(site).filter(({ text }) => !text.startsWith('/')),
      site.name,
      spot,
      before,
    );
  }

  #readResult(reference: Reference): void {
    const { linker, unit } = this.#file;
    const [owner, place] = [unit.entity(reference.from), this.#place];
    const [spot, before] = [this.#spot(reference), this.#halves];
    for (const { model, rule } of this.#rulebook.named('result', owner.name)) {
      if (!this.#rulebook.appliesIn(linker, model, unit)) continue;
      rule.run(new Term(reference.expr, place), new Definition(owner, place), new Halves(spot));
    }
    const texts: SpelledText[] = [];
    addSpelledTexts(texts, reference.expr, place);
    this.#readTexts(texts, '', spot, before);
  }

  #readUse(reference: Reference): void {
    const { op, text, operands } = reference.expr;
    if (op !== 'member') return;
    const { linker, unit } = this.#file;
    for (const { model, rule } of this.#rulebook.named('use', simpleName(operands[0]!, unit))) {
      if (!this.#rulebook.appliesIn(linker, model, unit)) continue;
      rule.run(text, new Term(operands[0], this.#place), new Halves(this.#spot(reference)));
    }
  }

  #textsOf({ expr: { operands }, place }: Site): SpelledText[] {
    const texts: SpelledText[] = [];
    for (let i = 1; i < operands.length; i++) addSpelledTexts(texts, operands[i]!, place);
    return texts;
  }

  #readTexts(texts: readonly SpelledText[], callee: string, spot: Spot, halvesBefore: number): void {
    if (texts.length === 0) return;
    const out = new Halves(spot);
    for (const { text } of texts) if (isOperation(text)) joinOperations(text, this.#file.linker, out);
    const isRead = this.#halves > halvesBefore;
    const { declarationLines } = this.#file;
    const { startLine, endLine } = declarationLines[spot.author.index] ?? spot.author.declaration;
    const isSql = joinSql(texts, out, [startLine, endLine]);
    if (!isRead && !isSql && this.#guessesKeys) joinLiterals(texts, callee, this.#isTest, out);
  }

  /** A test sets up tables and handlers of its own, which count only where the application has none for that key. */
  #demoteStandIns(): void {
    for (const end of this.#file.ends) {
      if (end.role === 'receives' && (isTableChannel(end.channel) || isMessageClassChannel(end.channel)))
        Object.assign(end, { rank: TEST_RANK });
    }
  }

  /** Whether the file passes a router to a function, or returns one. */
  #handlesRouter(): boolean {
    const [{ unit, references, callees }, rulebook] = [this.#file, this.#rulebook];
    if (!rulebook.knowsRouters) return false;
    for (let index = 0; index < references.length; index++) {
      const { kind, from } = references[index]!;
      if (kind === 'result' && rulebook.namesRouter('types', simpleName(unit.declarations[from]!.type, unit)))
        return true;
      for (const { function: callee } of callees[index] ?? NONE) {
        if (!callee) continue;
        // In another language, these models' routers are no trait of it.
        const { declaration, unit: home } = callee;
        const parameters = home.family === unit.family ? declaration.unwatchedParameters : declaration.parameters;
        if (takesRouter(rulebook, declaration.receiver, parameters, home)) return true;
      }
    }
    return false;
  }

  #followRouters(): void {
    const [file, wiring] = [this.#file, this.#wiring];
    const { linker, unit } = file;
    if (!wiring.hasRouting && !this.#handlesRouter()) return;
    unit.declarations.forEach(({ kind }, index) => {
      if (kind === 'method') passToOverride(linker, this.#rulebook, unit.entity(index), wiring);
    });
    file.references.forEach((reference, index) => {
      const { kind, from, expr } = reference;
      if (kind === 'call')
        passRouters(new Site(index, this.#place, file.callees[index]), file.adopted.has(reference), wiring);
      else if (kind === 'result') keepResult(file.unit.entity(from), new Term(expr, this.#place), wiring);
      else if (kind === 'store')
        keepStored(new Term(reference.place, this.#place), new Term(expr, this.#place), wiring);
    });
  }
}

export function applyModels(file: FileLinking, context: ModelContext): Wiring {
  return new Application(file, context).run();
}
