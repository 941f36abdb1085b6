// A reading as Cypher. Its text holds only names from the schema: all that the user said is in the parameters.
import { groupBy } from '../../../base/collections.ts';
import type { Json } from '../../../cypher/json.ts';
import { quoteName } from '../../../cypher/syntax/quote.ts';
import { ID } from '../store/content.ts';
import { termsOfText } from '../store/text-terms.ts';
import type { GraphShape } from './question/graph-shape.ts';
import type { Period } from './question/periods.ts';
import type { Reading, Test, Thing, Tie } from './question/reading.ts';
import { CONFIDENCE } from './question/senses.ts';
import type { StoredValue } from './question/stored-values.ts';

const MOST_IDS = 20;

export interface Search {
  thing: Thing;
  text: string;
  procedure: string;
}

/** The clauses that bind `n` to each answer, perhaps several times, and with a search `score` too. */
export interface Pattern {
  /** They are complete without `conditions`, which follow a WHERE. */
  clauses: string;
  conditions: string[];
  params: Record<string, Json>;
  /** The variables of the ties. */
  relationships: string[];
}

export function textOfPattern({ clauses, conditions }: Pattern, ...more: string[]): string {
  const all = [...conditions, ...more];
  return all.length > 0 ? `${clauses} WHERE ${all.join(' AND ')}` : clauses;
}

function anyOf(conditions: readonly string[]): string {
  return conditions.length === 1 ? conditions[0]! : `(${conditions.join(' OR ')})`;
}

/** The property of a fact's own that a test reads, if it reads one. */
function conventionOf(test: Test): string | undefined {
  if (test.kind === 'class') return '_observation_class';
  if (test.kind === 'period' && test.keys.length === 0) return '_observed_at';
  return test.keys.includes(CONFIDENCE) ? CONFIDENCE : undefined;
}

function commonSpellings(spelling: string): string[] {
  const lower = spelling.toLowerCase();
  return [spelling, lower, spelling.toUpperCase(), lower.replace(/^./u, (first) => first.toUpperCase())];
}

class PatternWriter {
  readonly #params: Record<string, Json> = {};
  readonly #reading: Reading;
  readonly #shape: GraphShape;

  constructor(reading: Reading, shape: GraphShape) {
    this.#reading = reading;
    this.#shape = shape;
  }

  write(search: Search | undefined): Pattern {
    const { things, ties } = this.#reading;
    const start = search ? this.#searching(search) : this.#startFromIndex();
    const match = ties.length > 0 ? `MATCH ${ties.map((tie) => this.#hop(tie)).join(', ')}` : undefined;
    return {
      clauses: [start, match].filter(Boolean).join(' ') || 'MATCH (n)',
      conditions: things.flatMap((thing) => this.#conditionsOn(thing)),
      params: this.#params,
      relationships: ties.map((tie) => this.#variableOf(tie)),
    };
  }

  #variableOf(part: Thing | Tie): string {
    if ('types' in part) return `r${this.#reading.ties.indexOf(part) + 1}`;
    const place = this.#reading.things.indexOf(part);
    return place === 0 ? 'n' : `m${place}`;
  }

  #param(wish: string, value: Json): string {
    const base = /^[A-Za-z]\w*$/.test(wish) ? wish : 'value';
    let name = base;
    for (let count = 2; name in this.#params; count++) name = `${base}${count}`;
    this.#params[name] = value;
    return `$${name}`;
  }

  #searching({ thing, text, procedure }: Search): string {
    return `CALL ${procedure}(${this.#param('text', text)}) YIELD node AS ${this.#variableOf(thing)}, score`;
  }

  #sizeOf({ labels }: Thing): number {
    return labels.length > 0 ? labels.reduce((sum, label) => sum + this.#shape.labels.get(label)!.count, 0) : Infinity;
  }

  /** The planner finds an `id` and a single label by itself. It knows neither the index of words, nor a choice of labels. */
  #startFromIndex(): string | undefined {
    const { things } = this.#reading;
    const values = things.flatMap((thing) => thing.values.map((value) => ({ thing, value })));
    if (values.some(({ value }) => value.holdings.every(({ key, isInList }) => key === ID && !isInList)))
      return undefined;
    const [smallest] = things.toSorted((a, b) => Math.sign(this.#sizeOf(a) - this.#sizeOf(b)) || 0) as [Thing];
    const [rarest] = values.toSorted((a, b) => Math.sign(a.value.reach - b.value.reach) || 0);
    if (rarest && rarest.value.reach <= this.#sizeOf(smallest)) {
      return this.#finding(this.#variableOf(rarest.thing), rarest.value);
    }
    if (smallest.labels.length < 2) return undefined;
    const variable = this.#variableOf(smallest);
    const scans = smallest.labels.map((label) => `MATCH (${variable}:${quoteName(label)}) RETURN ${variable}`);
    return `CALL { ${scans.join(' UNION ')} } WITH ${variable}`;
  }

  /** A search for `node7` also reads all that hold `node` or `7`, so the few nodes with such a name go by their ids. */
  #finding(variable: string, { holdings, words, isSampled }: StoredValue): string {
    const text = words.join(' ');
    if (isSampled || holdings.length > MOST_IDS || termsOfText(text).length === words.length) {
      return `CALL db.search(${this.#param('words', text)}) YIELD node AS ${variable}`;
    }
    const ids = this.#param('nodes', [...new Set(holdings.map(({ node }) => node))]);
    return `MATCH (${variable}) WHERE id(${variable}) IN ${ids} WITH ${variable}`;
  }

  #hop(tie: Tie): string {
    const types = tie.types.length > 0 ? `:${tie.types.map(quoteName).join('|')}` : '';
    const arrow = `-[${this.#variableOf(tie)}${types}]-${tie.isDirected ? '>' : ''}`;
    return `(${this.#variableOf(tie.from)})${arrow}(${this.#variableOf(tie.to)})`;
  }

  #conditionsOn(thing: Thing): string[] {
    const variable = this.#variableOf(thing);
    const labels = [...new Set(thing.labels)].map((label) => `${variable}:${quoteName(label)}`);
    return [
      ...(labels.length > 0 ? [anyOf(labels)] : []),
      ...thing.values.map((value) => this.#holding(variable, value)),
      ...thing.tests.map((test) => this.#passing(this.#variableOf(this.#subjectOf(test, thing)), test, thing)),
    ];
  }

  #holding(variable: string, { holdings, isSampled }: StoredValue): string {
    const tests = Array.from(
      groupBy(holdings, ({ key }) => key),
      ([key, places]) => {
        const spellings = [
          ...new Set(places.flatMap(({ spelling }) => (isSampled ? commonSpellings(spelling) : spelling))),
        ];
        const property = `${variable}.${quoteName(key)}`;
        const wanted =
          spellings.length === 1 ? `= ${this.#param(key, spellings[0]!)}` : `IN ${this.#param(key, spellings)}`;
        return places.some(({ isInList }) => isInList)
          ? `any(item IN [] + ${property} WHERE item ${wanted})`
          : `${property} ${wanted}`;
      },
    );
    return anyOf(tests);
  }

  /** In "What does the drone detect with confidence above 0.9?", it may be the relationship that has a confidence. */
  #subjectOf(test: Test, thing: Thing): Thing | Tie {
    const key = conventionOf(test);
    if (key === undefined || this.#shape.labelsWith([key]).some((label) => thing.labels.includes(label))) return thing;
    const carries = (type: string): boolean => this.#shape.types.get(type)!.properties.includes(key);
    return (
      this.#reading.ties.find(({ from, to, types }) => (from === thing || to === thing) && types.some(carries)) ?? thing
    );
  }

  #passing(variable: string, test: Test, thing: Thing): string {
    if (test.kind === 'class') {
      // "Observed today" asks about the time, and holds of a fact that has no class.
      const isTimed = thing.tests.some(({ kind }) => kind === 'period');
      const kind = isTimed ? `coalesce(${variable}._observation_class, 'observed')` : `${variable}._observation_class`;
      return `${kind} IN ${this.#param('classes', test.classes)}`;
    }
    if (test.kind === 'period' && test.keys.length === 0) {
      return this.#within(`observedAt(${variable})`, test.period, (time) => ({ $datetime: time }));
    }
    const tests = test.keys.map((key) => {
      const property = `${variable}.${quoteName(key)}`;
      if (test.kind === 'has') return `${property} <> false`;
      // As text, since a date, a datetime and a string can't be compared with each other.
      if (test.kind === 'period')
        return this.#within(`toString(${property})`, test.period, (time) => time.replace('T00:00:00.000Z', ''));
      return test.bounds
        .map(({ operator, bound }) => `${property} ${operator} ${this.#param(key.replace(/^_/, ''), bound)}`)
        .join(' AND ');
    });
    return anyOf(tests);
  }

  /** The ends are parameters, so that the query gives the same rows whenever it is run again. */
  #within(time: string, { since, until }: Period, encode: (iso: string) => Json): string {
    const bound = (operator: string, name: string, millis: number | undefined): string[] =>
      millis === undefined ? [] : [`${time} ${operator} ${this.#param(name, encode(new Date(millis).toISOString()))}`];
    return [...bound('>=', 'since', since), ...bound('<', 'until', until)].join(' AND ');
  }
}

export function patternOf(reading: Reading, shape: GraphShape, search?: Search): Pattern {
  return new PatternWriter(reading, shape).write(search);
}
