import { expect, test } from 'vitest';
import { crossingsOf, refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const appWith = (path: string) => `from flask import Flask, render_template
app = Flask(__name__)

@app.get("${path}")
def edit(id):
    return render_template("edit.html")

@app.post("${path}")
def save(id): pass

@app.delete("/notes/<id>")
def remove(id): pass
`;
const APP = { 'app.py': appWith('/notes/<id>/edit') };

test.each([
  ['<form method="post" action="{{ url_for(\'save\', id=1) }}">', 'POST /notes/<id>/edit'],
  ['<a href="{% url "edit" note.id %}?back=1">', 'GET /notes/<id>/edit'],
  ['{% url "edit" note.id as link %}<a href="{{ link }}">', 'GET /notes/<id>/edit'],
  ['<script>fetch("{{ path(\'remove\') }}")</script>', 'DELETE /notes/<id>'],
  ['<script>fetch("/notes/{{ note["id"] }}/edit", { method: "POST" })</script>', 'POST /notes/<id>/edit'],
  ['<script>axios.post(`/notes/${id}/edit`)</script>', 'POST /notes/<id>/edit'],
  ["<script>$.ajax({ type: 'DELETE', url: '/notes/' + id })</script>", 'DELETE /notes/<id>'],
  ['<button hx-delete="/notes/{{ note.id }}">', 'DELETE /notes/<id>'],
  ['<form action="{{ "/notes/" ~ note.id ~ "/edit" }}" method="post">', 'POST /notes/<id>/edit'],
  ['<form action="{{ routePath "/notes/%d/edit" .ID }}" method="post">', 'POST /notes/<id>/edit'],
  ['<a href="{{ printf "/notes/%d/edit" .ID }}">', 'GET /notes/<id>/edit'],
  ['<form action="#" th:action="@{/notes/{id}(id=${n.id})}" th:method="delete">', 'DELETE /notes/<id>'],
  ['<a th:href="@{/notes/__${n.id}__/edit}">', 'GET /notes/<id>/edit'],
  ["<a th:href=\"@{'/notes/' + ${n.id} + '/edit'}\">", 'GET /notes/<id>/edit'],
  ['<a th:href="@{|/notes/${n.id}/edit|}">', 'GET /notes/<id>/edit'],
])('%s goes to %s', async (text, route) => {
  const graph = await indexed({ ...APP, 'templates/a.html': text });
  expect(crossingsOf(graph, 'templates/a.html')).toEqual([`request ${route}`]);
});

test('a form without an action posts to the page that it is rendered on, wherever that moves', async () => {
  const files = {
    ...APP,
    'templates/edit.html': '{% include "fields.html" %}<form method="get"></form>',
    'templates/fields.html': '<form method="post"></form>',
    'templates/other.html': '<form method="post"></form>',
  };
  const graph = await refreshed(files, { 'app.py': appWith('/drafts/<id>') });
  expect(crossingsOf(graph, 'templates/fields.html')).toEqual(['request POST /drafts/<id>']);
  expect(crossingsOf(graph, 'templates/edit.html')).toEqual(['renders templates/fields.html']);
  expect(crossingsOf(graph, 'templates/other.html')).toEqual([]);
  expect(graph.reaches('edit', 'save')).toBe(true);
});

test('a name that starts with a dot is of the blueprint of its folder, or else the only such route', async () => {
  const blueprints = ['shop', 'blog'].map(
    (name) => `${name} = Blueprint("${name}", __name__, url_prefix="/${name}")
@${name}.get("/all")
def index(): pass
@${name}.get("/about")
def about_${name}(): pass
app.register_blueprint(${name})`,
  );
  const links = '<a href="{{ url_for(".index") }}"><a href="{{ url_for(".about_shop") }}">';
  const graph = await indexed({
    'app.py': ['from flask import Blueprint, Flask', 'app = Flask(__name__)', ...blueprints].join('\n'),
    'templates/blog/a.html': links,
    'templates/b.html': links,
  });
  expect(crossingsOf(graph, 'templates/blog/a.html')).toEqual(['request GET /blog/all', 'request GET /shop/about']);
  expect(crossingsOf(graph, 'templates/b.html')).toEqual(['request GET /shop/about']);
});

test('the base of a page is no link', async () => {
  const graph = await indexed({ ...APP, 'templates/a.html': '<base href="/notes/{{ id }}/edit">' });
  expect(crossingsOf(graph, 'templates/a.html')).toEqual([]);
});
