/** A Razor file is a class: its `@code` holds the members, and its markup is code of the class itself. */
import { Flag } from '../../facts/declaration.ts';
import { call, declared, moduleAt, name, named, special, typeParameter, UNKNOWN } from '../../facts/expr.ts';
import { literal } from '../../facts/forms.ts';
import { CSharpFlag, FOLDER_IMPORTS, Published, Special, Using } from '../csharp/conventions.ts';
import { SYNTAX } from '../csharp/extractor.ts';
import { STRING } from '../csharp/literals.ts';
import type { CSharp } from '../csharp/types.ts';
import { parseConditional } from '../frame/conditional-compilation.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { Place, type Source } from '../frame/place.ts';
import { extractorFor } from '../frame/tables.ts';
import { noteAddresses } from '../markup/addresses.ts';
import { attributeText, readElements } from '../markup/elements.ts';
import { markReader } from './marks.ts';
import { translated } from './scanner.ts';
import type { Translation } from './translation.ts';

const LAYOUT = /\bLayout\s*=\s*"([^"\n]+)"/g;

/** Only a component can be named by other code. A view's class is no symbol, so what it does counts for the file. */
function declareClass(
  file: Place<CSharp>,
  fileName: string,
  { namespace, typeParameters }: Translation,
): Place<CSharp> {
  const { facts } = file;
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
  const inside = file.inDeclaration(type).with({ type, self: special(Special.PartialThis, [], type) });
  typeParameters.forEach((text, position) => inside.types.bind(text, typeParameter(type, position)));
  return inside;
}

/** Shows the models the elements that hold an address, and the other views that this one names. */
function noteMarkup({ facts, text }: Source, owner: number, { islands }: Translation): void {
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

export const loadExtractor = extractorFor('c_sharp', (source, parser) => {
  const fileName = source.path.slice(source.path.lastIndexOf('/') + 1);
  const translation = translated(source.text, fileName.endsWith('.razor'));
  const file = Place.top(SYNTAX, source, { readTemplateCall: markReader(translation.marks) });
  file.readMembers(parser.parse(translation.usings.text));
  const inside = declareClass(file, fileName, translation);
  const members = parseConditional(parser, `class C {${translation.members.text}}`);
  inside.readMembers(members.children[0]?.field('body') ?? members);
  inside.readMembers(parser.parse(translation.statements.text));
  noteMarkup(source, inside.type, translation);
});
