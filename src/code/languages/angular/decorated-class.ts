/** What the decorator of a component, a directive or a pipe says, which templates need to find their classes. */
import type { Class, Expression, Node } from 'oxc-parser';
import { Flag } from '../../facts/declaration.ts';
import { declared, moduleAt, self } from '../../facts/expr.ts';
import { folderOf, joinPath } from '../../linker/project-paths.ts';
import type { Fragment } from '../javascript/components/markup.ts';
import { ScriptFlag, TemplateNamespace } from '../javascript/conventions.ts';
import { keyName, lastName, propertyOf, stringOf } from '../javascript/extract/nodes.ts';
import type { Walk } from '../javascript/extract/walk.ts';
import { TemplateCode } from './expressions.ts';
import { walkAttribute, walkTemplate } from './template.ts';

const LIBRARY = '@angular/core';
const DECORATOR = /^(?:Component|Directive|Pipe)$/;
const LIFECYCLE_HOOK = /^ng(?:On|After|Do)[A-Z]/;
/** An element, an attribute or both. What narrows it further is left out. */
const SELECTOR = /^[\w-]*(?:\[[\w-]+\])?/;

function optionsOf({ decorators }: Class): Node | undefined {
  for (const { expression } of decorators) {
    if (expression.type === 'CallExpression' && DECORATOR.test(lastName(expression.callee) ?? '')) {
      return expression.arguments[0];
    }
  }
  return undefined;
}

function fragmentOf(node: Expression | undefined): Fragment | undefined {
  const text = stringOf(node);
  return text === undefined ? undefined : { text, start: node!.start + 1 };
}

function walkHostBindings(walk: Walk, host: Expression | undefined): void {
  if (host?.type !== 'ObjectExpression') return;
  const code = new TemplateCode(walk, self(walk.owner));
  code.inside(() => {
    for (const property of host.properties) {
      if (property.type !== 'Property') continue;
      const name = keyName(property) ?? '';
      walkAttribute(code, { name, start: property.start, value: fragmentOf(property.value), expressions: [] }, []);
    }
  });
}

/** The class is the walk's owner, and its members have been declared. */
export function walkDecoratedClass(walk: Walk, node: Class, members: ReadonlyMap<string, number>): void {
  const options = walk.imports.has(LIBRARY) ? optionsOf(node) : undefined;
  if (!options) return;
  const { facts, owner } = walk;
  const publish = (namespace: string, name: string): void => {
    const place = { parent: 0, startLine: 1, endLine: 1, flags: Flag.Hidden | ScriptFlag.Local };
    facts.declare({ ...place, name, kind: 'alias', namespace, type: declared(owner) });
  };
  for (const selector of stringOf(propertyOf(options, 'selector'))?.split(',') ?? []) {
    publish(TemplateNamespace.Selectors, SELECTOR.exec(selector.trim())![0]);
  }
  const pipe = stringOf(propertyOf(options, 'name'));
  if (pipe !== undefined) publish(TemplateNamespace.Pipes, pipe);

  const address = fragmentOf(propertyOf(options, 'templateUrl'));
  if (address) {
    publish(TemplateNamespace.Hosts, joinPath(folderOf(walk.path), address.text));
    facts.dispatch(owner, walk.lineOf(address), moduleAt(`./${address.text}`), 'renders');
  }
  const template = fragmentOf(propertyOf(options, 'template'));
  if (template) walkTemplate(walk, template, self(owner));
  walkHostBindings(walk, propertyOf(options, 'host'));
  for (const [name, index] of members) {
    if (LIFECYCLE_HOOK.test(name)) facts.dispatch(owner, facts.at(index).line, declared(index), 'lifecycle');
  }
}
