// From phrases to a tree: who does what to whom, and what each description is said of.
import {
  ARTICLES,
  FORMS_OF_BE,
  FORMS_OF_DO,
  FORMS_OF_HAVE,
  isParticiple,
  PREPOSITIONS,
  RELATIVES,
  roleOf,
} from './english.ts';
import type { GraphShape } from './graph-shape.ts';
import { isHeld, type Phrase, type ThingPhrase, type VerbPhrase } from './phrases.ts';
import {
  canMerge,
  isDescription,
  isNamed,
  merge,
  MISFIT,
  thingOf,
  type Findings,
  type Reading,
  type Thing,
  type Tie,
} from './reading.ts';
import { spokenTie, unspokenTie, type PricedTie } from './ties.ts';

const UNSAID = 0.2;

function hasAny(words: readonly string[], ...sets: ReadonlySet<string>[]): boolean {
  return words.some((word) => sets.some((set) => set.has(word)));
}

function asThing(phrase: Phrase | undefined): ThingPhrase | undefined {
  return phrase && 'thing' in phrase ? phrase : undefined;
}

/** A "what" or a "who" of which no label or value is known. */
function isBlank({ askedBy, labels, values }: Thing): boolean {
  return askedBy !== undefined && labels.length + values.length === 0;
}

function isNoun({ verb, text, before }: VerbPhrase): boolean {
  const word = text.toLowerCase();
  if (isParticiple(word) || word.endsWith('ing')) return false;
  return verb.isNoun || roleOf(word) !== undefined || ARTICLES.has(before.at(-1) ?? '');
}

/** "The fixed bugs" and "how many fixed bugs", but not "who fixed bugs". */
function endsInAdjective(phrases: readonly Phrase[]): boolean {
  const [last, previous] = [phrases.at(-1), phrases.at(-2)];
  if (!last || 'thing' in last || last.after.length > 0 || !isParticiple(last.text.toLowerCase())) return false;
  const subject = asThing(previous)?.thing;
  return !subject || hasAny(last.before, ARTICLES, PREPOSITIONS) || (isBlank(subject) && subject.askedBy === 'which');
}

/** The Ann of "does Ann own" and "has Ann fixed", but not the bugs of "has bugs fixed by Ann". */
function isInvertedSubject({ thing, before }: ThingPhrase, [next, object]: readonly Phrase[]): boolean {
  if (!next || 'thing' in next || hasAny(before, PREPOSITIONS)) return false;
  return hasAny(before, FORMS_OF_DO) || (hasAny(before, FORMS_OF_HAVE) && (isNamed(thing) || !asThing(object)));
}

function cheapest(ties: PricedTie[]): PricedTie {
  return ties.reduce((best, tie) => (tie.cost < best.cost ? tie : best));
}

class Tree {
  readonly #shape: GraphShape;
  readonly #findings: Findings;
  readonly #ties: Tie[] = [];
  /** In the order in which they were said. */
  #things: Thing[] = [];
  /** The heads of the parts that nothing joins yet. */
  readonly #heads: ThingPhrase[] = [];
  #lastVerb: { subject: Thing; phrase: VerbPhrase } | undefined;

  constructor(shape: GraphShape, findings: Findings) {
    this.#shape = shape;
    this.#findings = findings;
  }

  read(phrases: readonly Phrase[]): Reading {
    const rest = this.#withCompoundsJoined(phrases);
    for (let phrase = rest.shift(); phrase; phrase = rest.shift()) {
      if ('thing' in phrase) this.#addThing(phrase, rest);
      else this.#addVerb(phrase, rest);
    }
    const root = this.#joinHeads();
    const answer = this.#things.find(({ askedBy }) => askedBy) ?? root;
    const things = new Set([answer, ...this.#ties.flatMap(({ from, to }) => [from, to])]);
    return { ...this.#findings, things: [...things], ties: this.#ties };
  }

  #tie({ cost, notice, ...tie }: PricedTie, text: string): void {
    this.#ties.push(tie);
    this.#findings.cost += cost;
    if (notice) this.#findings.notices.push(notice);
    if (cost >= MISFIT) this.#findings.unread.push(text);
  }

  #merge(into: Thing, other: Thing): void {
    merge(into, other);
    this.#things = this.#things.filter((thing) => thing !== other);
    for (const tie of this.#ties) for (const end of ['from', 'to'] as const) if (tie[end] === other) tie[end] = into;
  }

  /** The end of a tie that nothing is said of. A reading that needs none is likelier. */
  #anything(): Thing {
    this.#findings.cost += UNSAID;
    return thingOf();
  }

  /** "Ann's bugs", "billing's owner" and "fixed bugs" each become one thing, with its tie. */
  #withCompoundsJoined(phrases: readonly Phrase[]): Phrase[] {
    const joined: Phrase[] = [];
    phrases.forEach((phrase, at) => {
      const owner = asThing(joined.at(-1));
      const isPossessed = phrase.before[0] === "'s";
      const isAttached =
        owner && !isBlank(owner.thing) && (isPossessed || (phrase.before.length === 0 && !owner.thing.isPlural));
      if (
        isAttached &&
        'verb' in phrase &&
        (isPossessed || (isNoun(phrase) && !phrase.after.includes('of') && !asThing(phrases[at + 1])))
      ) {
        const thing = thingOf({ askedBy: owner.thing.askedBy });
        owner.thing.askedBy = undefined;
        this.#tie(spokenTie(thing, phrase, owner.thing, [], this.#shape), phrase.text);
        joined[joined.length - 1] = { ...owner, thing };
      } else if (isAttached && 'thing' in phrase && !owner.thing.askedBy && this.#modifies(owner.thing, phrase.thing)) {
        this.#tie(unspokenTie(phrase.thing, owner.thing, [], this.#shape), owner.text);
        joined[joined.length - 1] = { ...phrase, before: owner.before };
      } else if ('thing' in phrase && phrase.thing.labels.length > 0 && endsInAdjective(joined)) {
        const adjective = joined.pop() as VerbPhrase;
        this.#tie(spokenTie(phrase.thing, adjective, this.#anything(), ['is'], this.#shape), adjective.text);
        const asking = asThing(joined.at(-1))?.thing;
        const isAsked = asking?.askedBy === 'which' && isBlank(asking) && adjective.before.length === 0;
        if (isAsked) this.#merge(phrase.thing, asking);
        const { before } = isAsked ? joined.pop()! : adjective;
        joined.push({ ...phrase, before });
      } else joined.push(phrase);
    });
    return joined;
  }

  #modifies(first: Thing, second: Thing): boolean {
    const isHead = second.labels.length > 0 || (second.values.length > 0 && !canMerge(first, second));
    return isHead && !isNamed(second) && (!isDescription(first) || first.values.length > 0);
  }

  /** What a phrase may be said of, the likeliest first. A name needs no more said of it. */
  #antecedents(prefersHead: boolean): Thing[] {
    const nearest = this.#things.toReversed().toSorted((a, b) => Number(isNamed(a)) - Number(isNamed(b)));
    const head = this.#heads.at(-1)?.thing;
    return prefersHead && head ? [head, ...nearest] : nearest;
  }

  #addHead(phrase: ThingPhrase): void {
    this.#heads.push(phrase);
    this.#things.push(phrase.thing);
  }

  #addThing(phrase: ThingPhrase, rest: readonly Phrase[]): void {
    const { thing, before, text } = phrase;
    const isMainClause = hasAny(before, FORMS_OF_BE) && !hasAny(before, RELATIVES);
    const antecedents = this.#antecedents(isMainClause);
    if (antecedents.length === 0 || isInvertedSubject(phrase, rest)) return this.#addHead(phrase);
    const described = isDescription(thing) ? antecedents.find((other) => canMerge(other, thing)) : undefined;
    if (described) return this.#merge(described, thing);
    const last = this.#heads.at(-1)!.thing;
    // "The status of BUG-1", "a crash in the open bugs", "open and critical bugs".
    const isAboutIt = isDescription(last) || (isBlank(last) && last.tests.length > 0);
    const isTiedToIt = last.values.length > 0 && hasAny(before, PREPOSITIONS);
    if (isAboutIt && !isTiedToIt && this.#ties.length === 0 && canMerge(last, thing)) return this.#merge(last, thing);
    if (before.includes('and') && this.#lastVerb && isNamed(thing)) {
      this.#tie(spokenTie(this.#lastVerb.subject, this.#lastVerb.phrase, thing, [], this.#shape), text);
    } else if (hasAny(before, PREPOSITIONS, FORMS_OF_HAVE) || isDescription(thing)) {
      this.#tie(cheapest(antecedents.map((other) => unspokenTie(other, thing, before, this.#shape))), text);
    } else return this.#addHead(phrase);
    this.#things.push(thing);
  }

  /** In "Which services does Ann own?", the verb's object came first. */
  #isObjectFirst({ verb, before, after }: VerbPhrase, next: ThingPhrase | undefined): boolean {
    const [object, subject] = this.#heads.slice(-2);
    if (!object || !subject || hasAny(before, RELATIVES)) return false;
    if (!next || hasAny(subject.before, FORMS_OF_DO, FORMS_OF_HAVE)) return true;
    if (isBlank(object.thing) && hasAny(subject.before, FORMS_OF_BE))
      return isNamed(subject.thing) && isDescription(next.thing);
    return !after.every((word) => word === 'by' || ARTICLES.has(word) || verb.prepositions.includes(word));
  }

  #addVerb(phrase: VerbPhrase, rest: Phrase[]): void {
    const { before, after, text } = phrase;

    if (isNoun(phrase) && this.#things.length > 0 && isHeld(before) && !asThing(rest[0])) {
      return this.#tie(spokenTie(thingOf(), phrase, this.#antecedents(false)[0]!, [], this.#shape), text);
    }
    const last = this.#heads.at(-1);
    const isPredicate =
      hasAny(before, FORMS_OF_BE) ||
      (last?.thing === this.#things.at(-1) && hasAny(last?.before ?? [], FORMS_OF_BE) && !hasAny(before, PREPOSITIONS));
    // "The owner of billing" is a thing of its own, unless something is said to be it.
    const isOwnThing = isNoun(phrase) && after.includes('of') && asThing(rest[0]) && before.length > 0 && !isPredicate;
    if (this.#things.length === 0 || isOwnThing) {
      const thing = thingOf();
      this.#addHead({ thing, before, text });
      const object = this.#takeObject(rest, thing);
      if (before.length === 0 || this.#heads.length === 1 || !hasAny(before, PREPOSITIONS))
        return this.#tieVerb([thing], phrase, object);
      this.#tieVerb([thing], phrase, object);
      this.#heads.pop();
      return this.#tie(unspokenTie(this.#heads.at(-1)!.thing, thing, before, this.#shape), text);
    }
    if (this.#isObjectFirst(phrase, asThing(rest[0]))) {
      const subject = this.#heads.pop()!;
      const auxiliaries = [...subject.before, ...before];
      const isInverted = hasAny(subject.before, FORMS_OF_DO, FORMS_OF_HAVE, FORMS_OF_BE);
      const earlier = this.#things.slice(0, this.#things.indexOf(subject.thing)).filter((thing) => !isNamed(thing));
      const head = this.#heads.at(-1)!.thing;
      const objects = isInverted || earlier.length === 0 ? [head] : earlier.toReversed();
      const ties = objects.map((object) => spokenTie(subject.thing, phrase, object, auxiliaries, this.#shape));
      return this.#tie(cheapest(ties), text);
    }
    const isReduced = /(?:ing)$/i.test(text) || isParticiple(text.toLowerCase());
    const isMainClause = !hasAny(before, RELATIVES) && (!isReduced || hasAny(before, FORMS_OF_BE, FORMS_OF_HAVE));
    const subjects =
      before.includes('and') && this.#lastVerb ? [this.#lastVerb.subject] : this.#antecedents(isMainClause);
    this.#tieVerb(subjects, phrase, this.#takeObject(rest, subjects[0]!));
  }

  #tieVerb(subjects: readonly Thing[], phrase: VerbPhrase, object: Thing): void {
    const tie = cheapest(subjects.map((subject) => spokenTie(subject, phrase, object, phrase.before, this.#shape)));
    this.#tie(tie, phrase.text);
    this.#lastVerb = { subject: tie.from === object ? tie.to : tie.from, phrase };
    this.#things.push(object);
  }

  /** The thing after a verb, or else any thing. The "today" of "reported today" is said of the subject. */
  #takeObject(rest: Phrase[], subject: Thing): Thing {
    const [first, second] = rest;
    if (first && 'verb' in first && isNoun(first) && first.after.includes('of') && asThing(second)) {
      const thing = thingOf();
      rest.shift();
      this.#tieVerb([thing], first, this.#takeObject(rest, thing));
      return thing;
    }
    const next = asThing(first);
    if (!next || hasAny(next.before, FORMS_OF_BE) || next.before.includes('and')) return this.#anything();
    rest.shift();
    const { thing } = next;
    const isAside = isDescription(thing) && thing.values.length === 0 && canMerge(subject, thing);
    const isFollowed = asThing(second) && !isDescription(asThing(second)!.thing) && thing.words.length < 2;
    if (!isAside || (thing.words.length > 0 && !isFollowed) || thing.tests.some(({ kind }) => kind === 'has'))
      return thing;
    this.#merge(subject, thing);
    return this.#takeObject(rest, subject);
  }

  /** The "what" of "What are the open bugs?" stands for them. Any other heads are tied to the first. */
  #joinHeads(): Thing {
    let root = this.#heads[0]?.thing ?? thingOf();
    for (const { thing, before, text } of this.#heads.slice(1)) {
      const isTied = this.#ties.some(({ from, to }) => from === root || to === root);
      const asksForIt =
        hasAny(before, FORMS_OF_BE) ||
        root.tests.length > 0 ||
        (root.askedBy === 'what' && thing.labels.length > 0 && !isNamed(thing));
      const isSame = isBlank(root) ? asksForIt : hasAny(before, FORMS_OF_BE) && (isNamed(root) || !isNamed(thing));
      if (isSame && !isTied && canMerge(thing, root)) {
        this.#merge(thing, root);
        root = thing;
      } else this.#tie(unspokenTie(root, thing, before, this.#shape), text);
    }
    return root;
  }
}

export function treeOf(phrases: readonly Phrase[], shape: GraphShape, findings: Findings): Reading {
  return new Tree(shape, findings).read(phrases);
}
