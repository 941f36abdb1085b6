/** A Razor file is a class: its `@code` holds the members, and its markup is code of the class itself. */
import { Flag } from '../../facts/declaration.ts';
import { call, declared, moduleAt, name, named, special, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import { type Context, inDeclaration } from '../csharp/context.ts';
import { readDeclaration } from '../csharp/declarations.ts';
import { readCompilationUnit } from '../csharp/extract.ts';
import { STRING } from '../csharp/literals.ts';
import { CSharpFlag, FOLDER_IMPORTS, Published, Special, Using } from '../csharp/vocabulary.ts';
import { parseConditional } from '../frame/conditional-compilation.ts';
import type { Extractor } from '../language.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { noteAddresses } from '../markup/addresses.ts';
import { attributeText, readElements } from '../markup/elements.ts';
import { loadParser } from '../tree-sitter/parser.ts';
import { markReader } from './marks.ts';
import { translated } from './scanner.ts';
import type { Translation } from './translation.ts';

const LAYOUT = /\bLayout\s*=\s*"([^"\n]+)"/g;

/** Only a component can be named by other code. A view's class is no symbol, so what it does counts for the file. */
function declareClass(outer: Context, fileName: string, { namespace, typeParameters }: Translation): Context {
  const { facts } = outer;
  const span = { startLine: 1, endLine: facts.at(0).endLine };
  const isShared = FOLDER_IMPORTS.includes(fileName);
  const isComponent = fileName.endsWith('.razor') && !isShared;
  const block = facts.declare({
    ...span,
    name: '',
    kind: 'namespace',
    parent: 0,
    flags: Flag.Hidden | (namespace === undefined ? CSharpFlag.NamedByFolder : 0),
    type: moduleAt(namespace ?? ''),
  });
  const type = facts.declare({
    ...span,
    name: fileName.slice(0, fileName.lastIndexOf('.')).replaceAll(/[^\p{L}\d]/gu, '_'),
    kind: 'class',
    parent: block,
    flags: isComponent ? Flag.Exported | CSharpFlag.Partial : Flag.Hidden,
    namespace: isComponent ? Published.Types : undefined,
    typeParameters: typeParameters.map(() => UNKNOWN),
  });
  // What such a file injects is a member of every file below it.
  if (isShared) facts.declare({ ...span, name: Using.Static, kind: 'alias', parent: 0, type: declared(type) });
  const context = { ...inDeclaration(outer, type), type, self: special(Special.PartialThis, [], type) };
  typeParameters.forEach((text, position) => context.typeParameters.bind(text, typeParameter(type, position)));
  return context;
}

/** Shows the models the elements that hold an address, and the other views that this one names. */
function noteMarkup(facts: FactsBuilder, owner: number, text: string, { islands }: Translation): void {
  const [elements, lineAt] = [readElements(text, islands), lineFinder(text)];
  noteAddresses(facts, text, islands, { elements, ownerAt: () => owner });
  const noteView = (notation: string, view: string, at: number): void => {
    facts.notation(owner, lineAt(at), call(name(notation, 0), [named('name', literal(STRING, view, lineAt(at)))]));
  };
  for (const element of elements) {
    const view = element.name === 'partial' ? attributeText(text, element, 'name') : undefined;
    if (view && !view.includes('@')) noteView('<partial>', view, element.start);
    if (element.name.startsWith('vc:')) noteView('<vc>', element.name.slice('vc:'.length), element.start);
  }
  for (const match of text.matchAll(LAYOUT)) noteView('@layout', match[1]!, match.index);
}

export async function loadExtractor(): Promise<Extractor> {
  const parser = await loadParser('c_sharp');
  return (path, text, facts) => {
    const fileName = path.slice(path.lastIndexOf('/') + 1);
    const translation = translated(text, fileName.endsWith('.razor'));
    const file = readCompilationUnit(facts, parser.parse(translation.usings.text));
    const context = { ...declareClass(file, fileName, translation), readTemplateCall: markReader(translation.marks) };
    const members = parseConditional(parser, `class C {${translation.members.text}}`).children;
    for (const node of members[0]?.field('body')?.children ?? members) readDeclaration(context, node);
    for (const node of parser.parse(translation.statements.text).children) readDeclaration(context, node);
    noteMarkup(facts, context.type, text, translation);
  };
}
