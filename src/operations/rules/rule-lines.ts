// Rules, for a person.
import type { RuleReport } from '../../tuning/rule.ts';

export function ruleLines(rule: RuleReport): string[] {
  const { rule_id, rule_type, status, condition, targets, rule_action, verified, rejected } = rule;
  const effect = targets.join(', ') || rule_action;
  return [`${rule_id}  ${rule_type}  ${status} (+${verified} -${rejected})  "${condition}" → ${effect}`];
}

export function addedRuleLines(rule: RuleReport & { conflicts: string[] }): string[] {
  const { rule_id, status, conflicts } = rule;
  const lines = ruleLines(rule);
  if (status !== 'active') lines.push(`It changes no results yet. "clew rules enable ${rule_id}" makes it active.`);
  if (conflicts.length > 0) lines.push(`It conflicts with ${conflicts.join(', ')}; a constraint wins.`);
  return lines;
}
