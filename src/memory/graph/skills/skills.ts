import { ClewError, invalidArgument } from '../../../base/errors.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { prepareRead } from '../engine.ts';
import type { GraphStore } from '../graph-store.ts';
import { checkLabel, checkName } from '../names.ts';
import type { SkillDefinition } from '../store/definitions.ts';
import type { State } from '../store/state.ts';
import { deriveAll } from './derive.ts';
import { edgesOf } from './derived-edges.ts';
import { compileRule, LOCAL_FORMS } from './local-rules.ts';

export interface SkillRequest {
  name: string;
  rule: string;
  cypher?: string;
  kind?: string;
}

export interface SkillInfo extends Required<SkillRequest> {
  edge_count: number;
  /** Why it is paused. */
  error?: string;
}

function checkQuery(cypher: string): void {
  const { columns, usesClock, usesRandom } = prepareRead(cypher, "A skill's query only reads");
  if (!columns.includes('source') || !columns.includes('target')) {
    throw invalidArgument("A skill's query must return two nodes, AS source and AS target.");
  }
  if (usesClock || usesRandom) {
    throw invalidArgument(
      'A skill may not use the clock or rand(): its edges must follow from the graph. Use a live view.',
    );
  }
}

function definitionOf({ rule, cypher, kind }: SkillRequest): SkillDefinition {
  if (cypher !== undefined) {
    if (kind === undefined)
      throw invalidArgument('With cypher, also pass kind: the type of the relationships to derive.');
    checkQuery(cypher);
    return { rule, cypher, kind };
  }
  const local = compileRule(rule);
  if (!local?.join) {
    const advice = 'Pass kind, and as cypher a read query that returns the nodes source and target.';
    throw new ClewError('NEEDS_CYPHER', `Only rules like ${LOCAL_FORMS} compile here. ${advice}`);
  }
  if (kind !== undefined && kind !== local.kind)
    throw invalidArgument(`The rule says ${local.kind}, so leave kind out.`);
  for (const { label } of [local.join.source, local.join.target]) checkLabel(label);
  return local;
}

function infoOf(state: State, name: string, { rule, cypher, kind, error }: SkillDefinition): SkillInfo {
  return { name, rule, cypher, kind, edge_count: edgesOf(state, name).length, ...(error !== undefined && { error }) };
}

export function createSkill(store: GraphStore, request: SkillRequest): SkillInfo {
  const name = checkName(request.name);
  const skill = definitionOf(request);
  checkName(skill.kind);
  return store.write((draft) => {
    deriveAll(draft, name, skill);
    draft.define('skill', name, skill);
    return infoOf(draft, name, skill);
  }).result;
}

export function listSkills(state: State): SkillInfo[] {
  return Array.from(state.definitions.skill, ([name, skill]) => infoOf(state, name, skill));
}

export function dropSkill(store: GraphStore, name: string): void {
  store.write((draft) => {
    if (!draft.definitions.skill.has(name)) {
      throw new ClewError('NOT_FOUND', `There is no skill ${excerpt(name)}. list_skills lists those that exist.`);
    }
    for (const id of edgesOf(draft, name)) draft.deleteRelationship(id);
    draft.define('skill', name, null);
  });
}
