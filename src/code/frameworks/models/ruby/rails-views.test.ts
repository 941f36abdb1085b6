import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const VIEWS = Object.fromEntries(
  [
    'notes/show.html.erb',
    'notes/show.json.jbuilder',
    'notes/new.html.erb',
    'notes/_form.html.erb',
    'tags/_form.html.erb',
    'tags/_tag.html.erb',
    'shared/_menu.html.erb',
    'layouts/plain.html.erb',
    'note_mailer/due.text.erb',
  ].map((path) => [`app/views/${path}`, '1']),
);
const rendered = (graph, from) => crossingsOf(graph, from).map((edge) => edge.replace('renders app/views/', ''));

test('an action renders the templates of its name, or those that it names', async () => {
  const graph = await indexed({
    ...VIEWS,
    'app/controllers/notes_controller.rb': `class NotesController
      def show; end
      def create = render(:new, layout: 'plain')
      def update = render(partial: 'form')
      def index = render(json: @tags)
    end`,
  });
  expect(['show', 'create', 'update', 'index'].map((action) => rendered(graph, action))).toEqual([
    ['notes/show.html.erb', 'notes/show.json.jbuilder'],
    ['layouts/plain.html.erb', 'notes/new.html.erb'],
    ['notes/_form.html.erb'],
    [],
  ]);
});

test('a template renders partials by name, path and collection', async () => {
  const view = 'app/views/notes/edit.html.erb';
  const graph = await indexed({
    ...VIEWS,
    [view]: '<%= render "form" %><%= render partial: "shared/m#{kind}" %><%= render @tags %>',
  });
  expect(rendered(graph, view)).toEqual(['notes/_form.html.erb', 'shared/_menu.html.erb', 'tags/_tag.html.erb']);
});

test('a mail is reached from its class, and renders its template', async () => {
  const graph = await indexed({
    ...VIEWS,
    'app/mailers/note_mailer.rb': 'class NoteMailer < ActionMailer::Base; def due = mail(to: 1); end',
    'app/a.rb': 'def plain = NoteMailer.due.deliver_later\ndef given = NoteMailer.with(a: 1).due.deliver_now',
  });
  for (const from of ['plain', 'given']) expect(graph.reaches(from, 'app/views/note_mailer/due.text.erb')).toBe(true);
});

test('a key is whole, in a scope, or lazy', async () => {
  const graph = await indexed({
    'config/locales/en.yml':
      'en:\n  hello: Hi\n  notes:\n    form:\n      title: Title\n    create:\n      done: Done\n    gone: Gone\n',
    'app/views/notes/_form.html.erb': '<%= t ".title" %><%= t :hello %>',
    'app/controllers/notes_controller.rb':
      'class NotesController; def create = [t(".done"), I18n.t(:gone, scope: :notes)]; end',
  });
  expect(crossingsOf(graph, 'app/views/notes/_form.html.erb')).toEqual([
    'references hello',
    'references notes.form.title',
  ]);
  expect(crossingsOf(graph, 'NotesController.create')).toEqual([
    'references notes.create.done',
    'references notes.gone',
  ]);
});
