import { special } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Special } from '../javascript/conventions.ts';
import { newWalk } from '../javascript/extractor.ts';
import { walkTemplate } from './template.ts';

export function extractTemplate(path: string, text: string, facts: FactsBuilder): void {
  walkTemplate(newWalk(path, text, facts, true), { text, start: 0 }, special(Special.Host));
}
