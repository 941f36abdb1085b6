import type { Clause, PathPattern, Query } from '../syntax/ast.ts';
import type { Analysis, CheckedQuery, NestedChecks } from './analysis.ts';
import { type Context, resolve } from './context.ts';
import { checkExpression } from './expressions.ts';
import { checkMatch } from './match.ts';
import { checkProcedureCall } from './procedure-call.ts';
import { checkProjection } from './projection.ts';
import { Scope } from './scope.ts';
import type { Pattern, Step } from './steps.ts';
import { ANY, type Binding, type Slot } from './terms.ts';
import { checkAssignments, checkCreate, checkDelete, checkMerge } from './updates.ts';

const UPDATES = new Set<Clause['kind']>(['create', 'merge', 'set', 'delete', 'foreach']);

/** Where a query stands. */
interface QueryPosition {
  /** The variables with which a branch starts. Those of this scope's parent outlast any `WITH`. */
  scopeFor(clauses: readonly Clause[]): Scope;
  /** A `test` is inside `EXISTS { }` or the like, and needs no `RETURN`. */
  role: 'statement' | 'call' | 'test';
  ignoresRepeats?: boolean;
}

/** Clauses that follow one another, as they are checked. */
class Sequence {
  readonly steps: Step[] = [];
  columns = new Map<string, Binding>();
  readonly #analysis: Analysis;
  #scope: Scope;
  /** The first slot that a later clause might still read. */
  #liveFrom: Slot;
  #previousWrote = false;
  /** The patterns since the last clause that was not a `MATCH`. */
  #recentPatterns: Pattern[] = [];

  constructor(analysis: Analysis, scope: Scope) {
    this.#analysis = analysis;
    this.#scope = scope;
    this.#liveFrom = analysis.nextSlot;
  }

  /** A clause that writes is kept apart from its neighbours, so each clause sees all of those before it and none after. */
  add(clause: Clause, isStandalone = false): void {
    const kept = { from: this.#liveFrom, to: this.#analysis.nextSlot };
    const writesBefore = this.#analysis.writeClauses;
    if (UPDATES.has(clause.kind)) this.#analysis.writeClauses++;
    const steps = this.#check(clause, isStandalone);
    const writes = this.#analysis.writeClauses > writesBefore;
    if (this.steps.length > 0 && (writes || this.#previousWrote)) this.steps.push({ kind: 'barrier', kept });
    this.steps.push(...steps);
    this.#previousWrote = writes;
    if (clause.kind !== 'match') this.#recentPatterns = [];
  }

  ignoreRepeats(): void {
    if (this.#recentPatterns.some(({ conditions }) => conditions.some(({ isVolatile }) => isVolatile))) return;
    for (const pattern of this.#recentPatterns) pattern.ignoresRepeats = true;
  }

  #check(clause: Clause, isStandalone: boolean): Step[] {
    const analysis = this.#analysis;
    const scope = this.#scope;
    const context: Context = { analysis, scope };
    const firstSlot = analysis.nextSlot;
    switch (clause.kind) {
      case 'match': {
        const match = checkMatch(analysis, clause.patterns, clause.where, scope);
        this.#recentPatterns.push(match.pattern);
        return [
          clause.isOptional
            ? { kind: 'optional', steps: [match], slots: { from: firstSlot, to: analysis.nextSlot } }
            : match,
        ];
      }
      case 'unwind': {
        const list = checkExpression(context, clause.list);
        return [
          { kind: 'unwind', list, slot: analysis.declareNew(scope, clause.variable, list.type.item ?? ANY).slot },
        ];
      }
      case 'with':
      case 'return': {
        const { steps, columns, ignoresRepeats } = checkProjection(context, clause, this.#liveFrom);
        if (ignoresRepeats) this.ignoreRepeats();
        if (clause.kind === 'return') this.columns = columns;
        this.#scope = scopeOf(columns, scope.parent);
        this.#liveFrom = firstSlot;
        return steps;
      }
      case 'create':
        return [checkCreate(context, clause.patterns)];
      case 'merge':
        return [checkMerge(context, clause)];
      case 'set':
        return [{ kind: 'set', assignments: checkAssignments(context, clause.assignments) }];
      case 'delete':
        return [checkDelete(context, clause)];
      case 'foreach':
        return [checkForeach(context, clause)];
      case 'procedure':
        if (isStandalone) this.columns = scope.own;
        return checkProcedureCall(context, clause, isStandalone);
      case 'subquery':
        return [checkCallSubquery(context, clause)];
    }
  }
}

function scopeOf(variables: Iterable<[string, Binding]>, parent?: Scope): Scope {
  const scope = new Scope(parent);
  for (const [name, binding] of variables) scope.own.set(name, binding);
  return scope;
}

/** A run of `CREATE` clauses acts as one, which spares a long script a barrier for each. */
function joinCreates(clauses: readonly Clause[]): Clause[] {
  const joined: Clause[] = [];
  let patterns: PathPattern[] | undefined;
  for (const clause of clauses) {
    if (clause.kind !== 'create') {
      patterns = undefined;
      joined.push(clause);
      continue;
    }
    if (!patterns) joined.push({ ...clause, patterns: (patterns = []) });
    for (const pattern of clause.patterns) patterns.push(pattern);
  }
  return joined;
}

function checkForeach(context: Context, clause: Clause & { kind: 'foreach' }): Step {
  const { analysis } = context;
  const list = checkExpression(context, clause.list);
  analysis.expectType(clause.list, list, ['LIST']);
  const scope = new Scope(context.scope);
  const { slot } = analysis.declare(scope, clause.variable.name, list.type.item ?? ANY);
  const body = new Sequence(analysis, scope);
  for (const inner of clause.clauses) {
    if (!UPDATES.has(inner.kind))
      throw analysis.error(inner, 'InvalidClauseComposition', 'FOREACH can only write. Use UNWIND or CALL { }.');
    body.add(inner);
  }
  const steps: Step[] = [
    { kind: 'unwind', list, slot },
    { kind: 'apply', steps: body.steps, returnsRows: false },
  ];
  return { kind: 'apply', steps, returnsRows: false };
}

function checkCallSubquery(context: Context, clause: Clause & { kind: 'subquery' }): Step {
  const { analysis, scope } = context;
  const { imports, query } = clause;
  const scopeFor = ([first]: readonly Clause[]): Scope => {
    if (imports === '*') return new Scope(scope);
    if (imports) return new Scope(scopeOf(imports.map((variable) => [variable.name, resolve(context, variable)])));
    const visible = scopeOf(first?.kind === 'with' ? scope.all() : []);
    analysis.grow(visible.own.size);
    return visible;
  };
  const { steps, columns } = checkQuery(analysis, query, { scopeFor, role: 'call' });
  for (const [name, binding] of columns) {
    if (scope.find(name)) throw analysis.alreadyBound({ ...clause, name });
    scope.own.set(name, binding);
  }
  return { kind: 'apply', steps, returnsRows: columns.size > 0 };
}

function mayEndQuery(last: Clause, { steps }: Sequence): boolean {
  const step = steps.at(-1)!;
  if (last.kind === 'procedure') return step.kind === 'procedure' && step.yields.length === 0;
  if (last.kind === 'subquery') return step.kind === 'apply' && !step.returnsRows;
  return last.kind === 'return' || UPDATES.has(last.kind);
}

function checkBranch(analysis: Analysis, clauses: readonly Clause[], position: QueryPosition): CheckedQuery {
  const last = clauses.at(-1)!;
  const early = clauses.findIndex((clause) => clause.kind === 'return' && clause !== last);
  if (early >= 0) {
    throw analysis.error(
      clauses[early + 1]!,
      'InvalidClauseComposition',
      'Nothing can follow RETURN. Use WITH to carry on.',
    );
  }
  const isStandalone = position.role === 'statement' && clauses.length === 1 && last.kind === 'procedure';
  const sequence = new Sequence(analysis, position.scopeFor(clauses));
  for (const clause of joinCreates(clauses)) sequence.add(clause, isStandalone);
  if (position.ignoresRepeats) sequence.ignoreRepeats();
  if (position.role !== 'test' && !isStandalone && !mayEndQuery(last, sequence)) {
    throw analysis.error(
      last,
      'InvalidClauseComposition',
      'A query must end with RETURN, or with a clause that writes.',
    );
  }
  return sequence;
}

function checkQuery(analysis: Analysis, query: Query, position: QueryPosition): CheckedQuery {
  const checked = query.branches.map((clauses) => checkBranch(analysis, clauses, position));
  if (checked.length === 1) return checked[0]!;
  const names = [...checked[0]!.columns.keys()];
  const branches = checked.map(({ steps, columns }, position) => {
    if (columns.size !== names.length || !names.every((name) => columns.has(name))) {
      const message = 'All sides of a UNION must return the same columns. Name them alike with AS.';
      throw analysis.error(query.branches[position]!.at(-1)!, 'DifferentColumnsInUnion', message);
    }
    return { steps, columns: names.map((name) => columns.get(name)!.slot) };
  });
  const columns = new Map(names.map((name) => [name, { slot: analysis.newSlot(name), type: ANY }]));
  const slots = Array.from(columns.values(), ({ slot }) => slot);
  const steps: Step[] = [{ kind: 'union', branches, columns: slots }];
  if (query.isDistinct) steps.push({ kind: 'distinct', slots });
  return { steps, columns };
}

export const NESTED_CHECKS: NestedChecks = {
  match: checkMatch,
  subquery: (analysis, query, outer, ignoresRepeats) =>
    checkQuery(analysis, query, { scopeFor: () => new Scope(outer), role: 'test', ignoresRepeats }),
};

export function checkStatement(analysis: Analysis, query: Query): CheckedQuery {
  return checkQuery(analysis, query, { scopeFor: () => new Scope(), role: 'statement' });
}
