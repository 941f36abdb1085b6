/** What the single-file components of Vue and Svelte have in common. */
import type { Statement } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { declared, type Expr, parameter, special, UNKNOWN } from '../../../facts/expr.ts';
import type { FactsBuilder } from '../../../facts/facts-builder.ts';
import { blank } from '../../../files/lines.ts';
import { camelCase, ScriptFlag, Special } from '../conventions.ts';
import { hoist, walkHoisted } from '../extract/blocks.ts';
import { collectDocs } from '../extract/jsdoc.ts';
import { parseScript, syntaxOf } from '../extract/parse.ts';
import type { Walk } from '../extract/walk.ts';
import { newWalk } from '../extractor.ts';
import { attributeNamed, type Markup, type OpeningTag } from './markup.ts';

export interface ComponentFile {
  walk: Walk;
  /** The statements of all its scripts, whose names are in scope already. */
  statements: readonly Statement[];
}

export function pascalCase(text: string): string {
  const name = camelCase(text.replaceAll(/[^\p{L}\p{N}$]+/gu, '-'));
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', '');
}

function componentName(path: string): string {
  const [file = '', folder] = path.split('/').toReversed();
  const stem = file.slice(0, file.lastIndexOf('.'));
  return pascalCase(stem === 'index' && folder ? folder : stem) || 'Component';
}

/** The scripts that are code of the component's own, unlike data or those that a page merely includes. */
export function scriptsIn(markup: readonly Markup[]): OpeningTag[] {
  return markup.filter((item): item is OpeningTag => {
    if (item.type !== 'open' || item.name !== 'script' || !item.content) return false;
    return /script|module/.test(attributeNamed(item, 'type')?.value?.text ?? 'module');
  });
}

/** Parses a component's scripts and declares the component, for which the file's top-level code then counts. */
export function openComponent(
  path: string,
  text: string,
  facts: FactsBuilder,
  scripts: readonly OpeningTag[],
): ComponentFile {
  const lang = scripts.map((script) => attributeNamed(script, 'lang')?.value?.text).find(Boolean) ?? 'js';
  const syntax = syntaxOf(lang === 'typescript' ? '.ts' : `.${lang}`);
  // All but the scripts is blanked, so that every offset stays.
  let code = '';
  for (const { content } of scripts) code += blank(text.slice(code.length, content!.start)) + content!.text;
  const { body, comments } = parseScript(code, syntax);
  const walk = newWalk(path, text, facts, syntax !== 'jsx');

  walk.owner = walk.component = facts.declare({
    name: componentName(path),
    kind: 'component',
    parent: 0,
    flags: Flag.Exported | ScriptFlag.Local,
    startLine: 1,
    endLine: facts.at(0).endLine,
    parameters: [{ name: 'props', type: UNKNOWN, arity: 'optional' }],
  });
  walk.exportAs('default', { start: 0, end: 1 }, declared(walk.component));
  hoist(walk, body);
  collectDocs(walk, code, comments);
  return { walk, statements: body };
}

/** Walks the scripts, but for the statements that `intercept` takes care of. */
export function walkScripts({ walk, statements }: ComponentFile, intercept: (node: Statement) => boolean): void {
  const pending: Statement[] = [];
  for (const statement of statements) {
    const isExport = statement.type === 'ExportDefaultDeclaration' || statement.type === 'ExportNamedDeclaration';
    if (isExport) walkHoisted(walk, pending.splice(0));
    if (!isExport || !intercept(statement)) pending.push(statement);
  }
  walkHoisted(walk, pending);
}

/** The component's props, which are now known to have this type. */
export function declareProps({ facts, component }: Walk, type: Expr): Expr {
  if (type !== UNKNOWN) facts.at(component).parameters = [{ name: 'props', type, arity: 'optional' }];
  return parameter(component, 0);
}

export const emitterOf = ({ component }: Walk): Expr => special(Special.Emit, [declared(component)]);
