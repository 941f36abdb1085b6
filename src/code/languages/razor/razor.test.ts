import { expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../test/support/scratch-project.ts';
import { sample } from './sample.fixture.ts';
import { translated } from './scanner.ts';

const ITEMS = 'public class Item { public string Name; public string Label() => ""; public void Drop(string why) {} }';

test.each([
  ['an implicit expression', '<p>@item.Label().</p>'],
  ['an explicit one in an attribute', '<a title="x @(item.Label() + ")")">y</a>'],
  ['a loop variable', "@foreach (var one in items) {\n<li>it's { @one.Label()</li>\n}"],
  ['a local of an earlier block', '@{ var one = item; }\n@one.Label()'],
  ['a later branch', '@if (a < b) { <br> } else if (c) { @:no }\n} else { <text>@item.Label()</text> }'],
  ['a case', '@switch (n) { case 1: <b>@item.Label()</b> break; }'],
  ['a lambda with quotes', '<a @onclick="() => Use("}", item.Label())">x</a>'],
  ['a script', '<script>if (a<b) { go(@item.Label()) }</script>'],
  ['markup as a value', '@{ RenderFragment row = @<td>@item.Label()</td>; }'],
  ['a section', '@section Head {\n@item.Label()\n}'],
])('calls are found in %s', async (_, markup) => {
  const graph = await indexed({
    'Item.cs': ITEMS,
    'Page.razor': `${markup}\n@code {\n  Item item;\n  List<Item> items;\n}\n`,
  });
  expect(graph.callees('Page')).toEqual(['Item.cs#Item.Label']);
  expect(graph.symbol('Page.item').line).toBe(markup.split('\n').length + 2);
});

test('comments, addresses, escapes and plain attributes are no code', async () => {
  const graph = await indexed({
    'Page.razor': `@* @Save() *@ <!-- @Save() --> me@Save() @@Save() <Card Title="Save" />\n@code { void Save() {} }\n`,
  });
  expect(graph.targets('Page', 'calls', 'dispatches', 'references')).toEqual([]);
});

test('a component leads to its handlers, its layout and the components in scope', async () => {
  const graph = await indexed({
    'App/App.csproj': '<Project><PropertyGroup><RootNamespace>My.App</RootNamespace></PropertyGroup></Project>',
    'App/_Imports.razor': '@using My.App.Shared\n',
    'App/Shared/Main.razor': '@Body\n',
    'App/Shared/Grid.razor': '@typeparam TItem\n@code { [Parameter] public TItem Row { get; set; } }\n',
    'App/Other/Grid.razor': '<p></p>\n',
    'App/Pages/Home.razor': '@layout Main\n<Grid Row="@row" />\n<form @onsubmit=Save></form>\n',
    'App/Pages/Home.razor.cs': 'namespace My.App.Pages;\npublic partial class Home { int row; void Save() {} }\n',
  });
  expect(graph.dispatches('App/Pages/Home.razor#Home')).toEqual([
    'App/Pages/Home.razor.cs#Home.Save (event handler)',
    'App/Shared/Grid.razor#Grid (renders)',
    'App/Shared/Main.razor#Main (renders)',
  ]);
  expect(graph.targets('App/Pages/Home.razor#Home', 'references')).toContain('App/Shared/Grid.razor#Grid.Row');
});

test('a component has the members of what it inherits', async () => {
  const graph = await indexed({
    'Base.cs': 'public class Base { protected void Load() {} }',
    'Page.razor': '@inherits Base\n<a @onclick="@Load">x</a>\n',
  });
  expect(graph.targets('Page', 'extends')).toEqual(['Base.cs#Base']);
  expect(graph.dispatches('Page')).toEqual(['Base.cs#Base.Load (event handler)']);
});

test('a view uses its model, and what its folder injects', async () => {
  const graph = await indexed({
    'Item.cs': `namespace Shop;\n${ITEMS}`,
    'Views/_ViewImports.cshtml': '@using Shop\n@inject Item Featured\n',
    'Views/Items/Edit.cshtml': '@model Item\n<input asp-for="Name" />\n@Featured.Label()\n',
  });
  expect(graph.callees('Views/Items/Edit.cshtml')).toEqual(['Item.cs#Item.Label']);
  expect(graph.targets('Views/Items/Edit.cshtml', 'references')).toContain('Item.cs#Item.Name');
});

test('a change of the imports of a folder relinks its components', async () => {
  const edited = { ...sample.files, 'Shop/_Imports.razor': '@using Shop.Services\n' };
  const project = scratchProject(sample.files);
  await graphOf(project);
  writeFiles(project.root, edited);
  expect(graphText(await graphOf(project))).toBe(graphText(await indexed(edited)));
});

test('any text is translated, with its code in order and no line added', () => {
  const pieces = `@|@@|@*|*@|@{|{|}|(|)|[|"|'|\n| |;|//|/*|$"|@:|=|.|x|<a|<B |</a>|>|/>|<!--|<script>|@if (x) {|else {|
@do {|@code {|@page| @onclick=| OnSave="|@using |@<b>`.split('|');
  let seed = 7;
  const next = (below: number): number => (seed = (seed * 48_271) % 2_147_483_647) % below;
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: next(30) }, () => pieces[next(pieces.length)]).join('');
    const { islands, members, statements } = translated(text, round % 2 === 0);
    const offsets = [0, ...islands.flatMap(({ start, end }) => [start, end]), text.length];
    expect(offsets, text).toEqual(offsets.toSorted((a, b) => a - b));
    for (const code of [members, statements]) {
      expect(code.text.split('\n').length, text).toBeLessThanOrEqual(text.split('\n').length);
    }
  }
  expect(translated('@{<a>'.repeat(20_000), true).marks).toEqual([]);
});
