import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { erb } from './language.ts';

const VIEW = 'app/views/admin/notes/show.html.erb';
const APPLICATION = {
  'app/models/note.rb': 'class Note; def title; end; def tags = [Tag.new]; end\nclass Tag; def label; end; end',
  'app/models/book.rb': 'class Book; def title; end; def badge; end; end',
  'app/helpers/notes_helper.rb': 'module NotesHelper; def badge(text); end; end',
  'app/controllers/admin/notes_controller.rb':
    'class Admin::NotesController; helper_method :viewer; def show = @note = Note.new; def viewer; end; def secret; end; end',
};

async function callsIn(template) {
  const { edges } = await indexed({ ...APPLICATION, [VIEW]: template });
  return edges
    .filter(({ from, kind }) => from.key === VIEW && kind === 'calls')
    .map(({ to, line }) => `${line} ${to.qualifiedName}`);
}

test('a template calls helpers, and the methods of its class’s variables, on their own lines', async () => {
  const calls = await callsIn(`<h1 class="<%= badge 'a' %>"><%= @note.title -%></h1>
    <% if viewer %>
      <% @note.tags.each do |tag| %>é
        <%== tag.label %>
      <% end %>
    <% end %><%= secret %>`);
  expect(calls.toSorted()).toEqual([
    '1 Note.title',
    '1 NotesHelper.badge',
    '2 Admin.NotesController.viewer',
    '3 Note.tags',
    '4 Tag.label',
  ]);
});

test('comments and escaped tags are no code, and hide none', async () => {
  expect(await callsIn('<%# badge 1 %>badge <%%= badge 2 %>\n<% # badge 3 %><%= viewer %>')).toEqual([
    '2 Admin.NotesController.viewer',
  ]);
});

test('a component’s template calls the component', async () => {
  const graph = await indexed({
    'app/components/ui/card_component.rb': 'class Ui::CardComponent; def heading; end; end',
    'app/components/ui/card_component.html.erb': '<%= heading %>',
  });
  expect(graph.callees('app/components/ui/card_component.html.erb')).toEqual([
    'app/components/ui/card_component.rb#Ui.CardComponent.heading',
  ]);
});

test('any mixture of tags gives references within the file', async () => {
  const extract = await erb.loadExtractor();
  const piece = fc.constantFrom(
    '<%',
    '<%=',
    '<%#',
    '%>',
    '-%>',
    '\n',
    ' f ',
    '"',
    '#',
    ' do ',
    'end',
    '<a href="',
    '<<~A',
  );
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const text = pieces.join('');
    const facts = new FactsBuilder(text.split('\n').length);
    extract('a.erb', text, facts);
    for (const { line } of facts.references) expect(line).toBeLessThanOrEqual(text.split('\n').length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
