/** Reads and writes through Entity Framework's sets and contexts, and through generic repositories. */
import type { Expr } from '../../../facts/expr.ts';
import { instanceOf, valueOf } from '../../../linker/evaluate.ts';
import { builtinNamed } from '../../../linker/names.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import type { Site } from '../../reading/site.ts';
import { Term } from '../../reading/term.ts';
import { Type } from '../../reading/type.ts';
import { navigationTarget } from './entity-tables.ts';

const CONTEXT = /DbContext$/;
const REPOSITORY = /^I?(?:Read|ReadOnly|Async|Generic|Base|Basic|Ef)?Repository(?:Base)?$/;
const CHANGING = /^(?:Add|Attach|Update|Remove)(?:Range)?(?:Async)?$/;
const CHANGING_IN_BULK = /^Execute(?:Update|Delete)(?:Async)?$/;
const REPOSITORY_WRITE = /^(?:Add|Insert|Create|Update|Upsert|Delete|Remove)/;
const REPOSITORY_READ = /^(?:Get|Find|List|First|Single|Count|Any|Exists|Query|Where|Search)/;

/** The properties that the lambdas of a query mention are its columns, or lead to the tables that it joins. */
function accessMentioned(site: Site, model: Definition, kind: 'reads' | 'writes', out: Halves): void {
  const holders = new Set(model.lineage.map(({ key }) => key));
  for (const { expr } of site.args.flatMap(({ trail }) => trail.filter((term) => term.expr.op === 'lambda'))) {
    for (const mention of site.body.references.slice(expr.at, expr.position)) {
      if (mention.kind !== 'use' || mention.expr.op !== 'member') continue;
      const term = new Term(mention.expr, site.place);
      const [property] = term.variables;
      if (!property || !holders.has(property.parent!.key) || mention.expr.operands[0]!.op !== 'parameterOf') continue;
      const joined = navigationTarget(property);
      if (joined) out.onLine(mention.line).access('reads', joined);
      else out.onLine(mention.line).accessColumn(kind, model, property.name);
    }
  }
}

function accessSet(site: Site, model: Definition, out: Halves): void {
  const query = [site, ...site.followers];
  const isWrite = CHANGING.test(site.name) || query.some(({ name }) => CHANGING_IN_BULK.test(name));
  out.access(isWrite ? 'writes' : 'reads', model);
  for (const step of query) accessMentioned(step, model, CHANGING_IN_BULK.test(step.name) ? 'writes' : 'reads', out);
}

/** Every call is asked, so this goes by the linker's type alone. */
function plainType(expr: Expr, place: Place): Type {
  return new Type(valueOf(place.linker, expr, place.unit), place);
}

function readCall(site: Site, out: Halves): void {
  const { receiver, name, place } = site;
  if (!receiver.exists) return;
  const { expr } = receiver;
  const type = plainType(expr, place);
  // A local may hold a set as a mere `IQueryable`.
  const set = type.name === 'IQueryable' && expr.form ? plainType(expr.form, place) : type;
  const model = set.name === 'DbSet' ? set.args[0]?.definition : undefined;
  if (model) return accessSet(site, model, out);
  const kind = REPOSITORY_WRITE.test(name) ? 'writes' : REPOSITORY_READ.test(name) ? 'reads' : undefined;
  const held = kind && type.as(REPOSITORY)?.args[0]?.definition;
  // A method that is written for one class says in its own body what it touches.
  const isGeneric = (): boolean => site.functions.every(({ parent }) => parent!.entity.declaration.typeParameters[0]);
  if (held && isGeneric()) out.access(kind, held);
}

function accessThroughContext(site: Site, out: Halves): void {
  const context = site.receiver.exists ? site.receiver.types[0] : site.author.owner?.asType;
  if (!context?.isA(CONTEXT)) return;
  const [given] = site.typeArgs[0] ? site.typeArgs : site.arg(0).types;
  const model = given?.definition ?? given?.args[0]?.definition;
  // An entry is also got in order to load what it refers to.
  const isRead = site.name.startsWith('Find') || site.followers.some(({ name }) => /^(?:Load|Reload|Query)/.test(name));
  if (model) out.access(isRead ? 'reads' : 'writes', model);
}

export const entityAccess: Model = defineModel({
  rules: [
    // Any method may start a query, the project's own extensions among them.
    { on: 'call', includesOwn: true, run: readCall },
    {
      on: 'call',
      names: /^(?:(?:Add|Attach|Update|Remove)(?:Range)?|Entry|Find)(?:Async)?$/,
      run: accessThroughContext,
    },
    {
      on: 'value',
      names: ['Set'],
      run({ typeArgs: [held], args, isOwn, place: { linker, unit } }) {
        if (!held || args.length > 0 || isOwn) return undefined;
        return instanceOf(linker, builtinNamed(linker, unit, 'DbSet'), [held.instance]);
      },
    },
  ],
});
