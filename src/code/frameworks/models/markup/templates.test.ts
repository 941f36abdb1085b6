import { describe, expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../../test/support/scratch-project.ts';

describe('a template renders', () => {
  test('its blocks, its layout, what it includes and the macros that it calls', async () => {
    const graph = await indexed({
      'templates/base.html': '{% block body %}{% endblock %}',
      'templates/forms.html': '{% macro field(f) %}{% endmacro %}\n{% macro button() %}{% endmacro %}',
      'templates/shop/row.html': '',
      'templates/shop/old.html': '',
      'templates/shop/list.html': `{% extends "base.html" %}
        {% from "forms.html" import field as input %}{% import "forms.html" as forms %}
        {% macro own() %}{% endmacro %}
        {% block body %}
          {%- include "./row.html" with context -%} {{ input(a) }} {{ forms.button() }} {{ own() }}
          {# {% include "shop/old.html" %} #}{% comment %}{% include "shop/old.html" %}{% endcomment %}
        {% endblock %}`,
    });
    expect(graph.targets('templates/shop/list.html', 'dispatches')).toEqual([
      'templates/base.html',
      'templates/shop/list.html#body',
    ]);
    expect(graph.targets('templates/shop/list.html#body', 'dispatches')).toEqual([
      'templates/forms.html#button',
      'templates/forms.html#field',
      'templates/shop/list.html#own',
      'templates/shop/row.html',
    ]);
    expect(graph.symbol('templates/shop/list.html#body')).toMatchObject({ startLine: 4, endLine: 7, role: 'product' });
  });

  test('what another Go template defines, unless each page defines its own', async () => {
    const page = '{{ define "content" }}{{ if .A }}{{ end }}\n{{ template "pager" . }}{{ end }}';
    const graph = await indexed({
      'views/layout.html': '{{ define "base" }}{{ template "content" . }}{{ end }}',
      'views/common.html': '{{- define "pager" -}}{{/* {{ end }} */}}\n{{- end -}}',
      ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`views/${name}.html`, page])),
    });
    expect(graph.dispatches('views/a.html#content')).toEqual(['views/common.html#pager (renders)']);
    expect(graph.dispatches('base')).toEqual([]);
    expect(graph.symbol('pager').endLine).toBe(2);
  });

  test('the partials of Handlebars and the fragments of Thymeleaf', async () => {
    const graph = await indexed({
      'views/partials/nav/top.hbs': '',
      'views/home.hbs': '{{#if user}}{{> nav/top title="a"}}{{/if}}',
      'templates/parts/input.html': '<div th:fragment="input (label)">\n<p></p>\n</div>\n<p></p>',
      'templates/layout.html': '',
      'templates/form.html': `<html layout:decorate="~{layout}"><input th:replace="~{parts/input :: input ('a')}"/>`,
    });
    expect(graph.targets('views/home.hbs', 'dispatches')).toEqual(['views/partials/nav/top.hbs']);
    expect(graph.targets('templates/form.html', 'dispatches')).toEqual([
      'templates/layout.html',
      'templates/parts/input.html',
    ]);
    expect(graph.symbol('input')).toMatchObject({ kind: 'component', startLine: 1, endLine: 3 });
  });
});

test.each([
  ['a.html', '{% trans "pay.now" %}'],
  ['a.html', '{% blocktrans trimmed %}\n  pay.now\n{% endblocktrans %}'],
  ['a.html.tera', '{{ t("pay.now") }}'],
  ['a.j2', '{{ _("pay.now") }}'],
  ['a.twig', "{{ 'pay.now'|trans({'%a%': b}) }}"],
  ['a.html', '{{ if .A }}{{ .locale.Tr "pay.now" }}{{ end }}'],
  ['a.hbs', '{{link (t "pay.now")}}'],
  ['a.html', '<p th:text="${a} ? #{pay.now(${b})} : \'x\'"></p>'],
  ['a.html', '<p th:if="${a}">[[#{pay.now}]]</p>'],
])('%s refers to a message: %s', async (path, text) => {
  const graph = await indexed({ [path]: text, 'locales/en.json': '{ "pay": { "now": "Pay", "later": "Later" } }' });
  const edges = graph.edges.filter(({ kind }) => kind === 'references');
  expect(edges.map(({ to, inferred }) => [to.name, inferred])).toEqual([['pay.now', undefined]]);
});

test.each([
  [
    'a.html',
    '{% load shop %}{{ total|money:"EUR" }}',
    'tags.py',
    'from django import template\nregister = template.Library()\n@register.filter(name="money")\ndef show(v): pass\n',
  ],
  [
    'a.html',
    '{% show 3 as text %}',
    'tags.py',
    'from django import template\nregister = template.Library()\n@register.simple_tag\ndef show(v): pass\n',
  ],
  [
    'a.html',
    '{{ total | money }}',
    'app.py',
    'from flask import Flask\napp = Flask("a")\n@app.template_filter("money")\ndef show(v): pass\n',
  ],
  [
    'a.html',
    '{{ money(total) }}',
    'app.py',
    'from jinja2 import Environment\ndef show(v): pass\nenv = Environment()\nenv.globals.update(money=show)\n',
  ],
  [
    'a.html',
    '{{ total|money }}',
    'app.py',
    'from jinja2 import Environment\ndef show(v): pass\nenv = Environment()\nenv.filters["money"] = show\n',
  ],
  [
    'a.html',
    '{{ .Total | money }}',
    'funcs.go',
    'package a\nimport "html/template"\nfunc show() {}\nfunc all() template.FuncMap { return template.FuncMap{"money": show} }\n',
  ],
  [
    'a.twig',
    '{{ total|money }}',
    'Shop.php',
    "<?php\nuse Twig\\TwigFilter;\nclass Shop { function getFilters() { return [new TwigFilter('money', [$this, 'show'])]; }\nfunction show() {} }",
  ],
  [
    'a.hbs',
    '{{money total}}',
    'helpers.js',
    "import Handlebars from 'handlebars';\nfunction show() {}\nHandlebars.registerHelper('money', show);\n",
  ],
])('%s refers to its helper: %s', async (path, text, source, code) => {
  const graph = await indexed({ [path]: text, [source]: code });
  expect(graph.targets(path, 'references')).toEqual([graph.symbol('show').key]);
});

describe('fields', () => {
  const JAVA = {
    'Person.java': 'class Person { String name; String getName() { return name; } }',
    'Owner.java': 'import java.util.List;\nclass Owner extends Person { List<Animal> pets; }',
    'Animal.java': 'class Animal { int age; }',
    'Tree.java': 'class Tree { int age; String name; }',
  };

  test('a value has the class that it is named after, and its fields have their declared types', async () => {
    const graph = await indexed({
      ...JAVA,
      'a.html': `<div th:object="\${owner}"><b th:text="*{name}"></b>
        <p th:text="\${p.age}" th:each="p : \${owner?.pets}"></p></div><b th:text="*{age}"></b>`,
    });
    expect(graph.targets('a.html', 'references')).toEqual([
      'Animal.java#Animal.age',
      'Owner.java#Owner.pets',
      'Person.java#Person.getName',
      'Person.java#Person.name',
    ]);
    expect(graph.edges.filter(({ from }) => from.key === 'a.html').every(({ inferred }) => inferred)).toBe(true);
  });

  const GO = {
    'go.mod': 'module shop\n',
    'forms.go': `package shop
      type FeedForm struct { Title, URL, Agent string }
      type UserForm struct { Title, Email string }
      type Entry struct { Title string }`,
  };

  test('the fields that are read of a value tell its class, and one common field does not', async () => {
    const graph = await indexed({
      ...GO,
      'a.html': '{{ with .data }}{{ .Title }}{{ .URL }}{{ end }}{{ $.data.Agent }}',
      'b.html': '{{ .data.Title }}',
      'c.html': '{{ range .entries }}{{ .Title }}{{ end }}',
      'edit_user.html': '{{ .form.Title }}',
    });
    expect(graph.targets('a.html', 'references')).toEqual(
      ['Agent', 'Title', 'URL'].map((f) => `forms.go#FeedForm.${f}`),
    );
    expect(graph.targets('b.html', 'references')).toEqual([]);
    expect(graph.targets('c.html', 'references')).toEqual(['forms.go#Entry.Title']);
    expect(graph.targets('edit_user.html', 'references')).toEqual(['forms.go#UserForm.Title']);
  });

  test("a browser's type and a test's class are no data of a server's template", async () => {
    const graph = await indexed({
      'web/order.ts': 'export interface Order { total: number }',
      'tests/order.py': 'class Order:\n    total = 1\n',
      'a.html': '{% for order in orders %}{{ order.total }}{% endfor %}',
    });
    expect(graph.targets('a.html', 'references')).toEqual([]);
  });

  test('incremental equals fresh when classes and fragments come and change', async () => {
    const files = {
      'a.html': '{{ .order.Total }}{{ template "row" . }}',
      'order.go': 'package shop\ntype Order struct { Sum int }',
    };
    const project = scratchProject(files);
    await graphOf(project);
    for (const [edit, targets] of [
      [{ 'order.go': 'package shop\ntype Order struct { Total int }' }, ['order.go#Order.Total']],
      [{ 'b.html': '{{ define "row" }}{{ end }}' }, ['b.html#row', 'order.go#Order.Total']],
      [{ 'old/order.go': 'package old\ntype Order struct { Total int }' }, ['b.html#row']],
    ]) {
      writeFiles(project.root, edit);
      const graph = await graphOf(project);
      expect(graph.targets('a.html', 'references', 'dispatches')).toEqual(targets);
      expect(graphText(graph)).toBe(graphText(await indexed(Object.assign(files, edit))));
    }
  });
});
