import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const PARTS = `import { Component, Directive, Pipe } from '@angular/core';
export class Row { open() {} }
@Pipe({ name: 'price' }) export class Price { transform(value, unit) {} }
@Directive({ selector: '[appFocus], button[appPress]', host: { '(blur)': 'leave()' } }) export class Focus { leave() {} }
@Component({ selector: 'app-editor', template: '' }) export class Editor { text = ''; clear() {} }`;

const page = (options) => `import { Component, signal } from '@angular/core';
import { Row } from './parts';
@Component({ ${options} })
export class Page {
  rows: Row[] = [];
  current = signal(new Row());
  title = '';
  open() {}
  unit() {}
  ngOnInit() {}
}`;

const namesIn = (keys) => keys.map((key) => key.split('#')[1]);

function withTemplate(template) {
  return indexed({
    'parts.ts': PARTS,
    'page.ts': page(`templateUrl: 'page.component.html'`),
    'page.component.html': template,
  });
}

test.each([
  ['<p title="a {{ unit() }}">', ['Page.unit']],
  ['<p (click)="title = 1; open()">', ['Page.open']],
  ['<p *ngFor="let row of rows; let open = odd">{{ row.open() }} {{ open() }}</p>', ['Row.open']],
  ['<p *ngFor="let row of rows; trackBy: unit">{{ row.open() }}</p>', ['Row.open']],
  ['<p *ngIf="current() as row; else other">{{ row.open() }}</p>', ['Row.open']],
  ['@if (current(); as row) { {{ row.open() }} }', ['Row.open']],
  ['@let row = current();\n{{ row.open() }}', ['Row.open']],
  ['{{ (title | price: (title ? 1 : 2) : unit() | async)?.length }}', ['Page.unit', 'Price.transform']],
  [`<p [x]="{ a: 'b | c' | price, d: unit() || 1 }">`, ['Page.unit', 'Price.transform']],
  ['<p (click)="editor.clear()"></p><app-editor #editor />', ['Editor.clear']],
  ['<ng-template let-open>{{ open() }}</ng-template><!-- @if (unit()) {} -->', []],
])('%s calls %j', async (template, expected) => {
  const graph = await withTemplate(template);
  const callees = namesIn(graph.callees('page.component.html')).filter((name) => name !== 'Page.current');
  expect(callees).toEqual(expected);
});

test('a template renders components and directives, and refers to fields and inputs', async () => {
  const graph = await withTemplate('<app-editor [text]="title" appFocus /><p appPress></p>');
  expect(graph.dispatches('page.component.html')).toEqual(['parts.ts#Editor (renders)', 'parts.ts#Focus (renders)']);
  expect(namesIn(graph.targets('page.component.html', 'references'))).toEqual(['Page.title', 'Editor.text']);
  expect(graph.callees('Focus')).toEqual(['parts.ts#Focus.leave']);
  expect(graph.reaches('Page', 'ngOnInit')).toBe(true);
});

test('an inline template counts for its class, on its own lines', async () => {
  const graph = await indexed({ 'parts.ts': PARTS, 'page.ts': page('template: `\n<p>\n{{ unit() }}</p>`') });
  const edge = graph.edges.find(({ to }) => to.name === 'unit');
  expect([edge.from.name, edge.kind, edge.line]).toEqual(['Page', 'calls', 5]);
});

test('no sequence of a template’s tokens stops its file from being indexed', async () => {
  const tokens = [
    '<p ',
    '>',
    '</p>',
    '{{',
    '}}',
    '@if (',
    '@let ',
    '(',
    ')',
    '[',
    ']',
    '{',
    '}',
    '|',
    ' a',
    ':',
    ';',
    '"',
    "'",
    '=',
    '*ngFor=',
    ' of ',
    ' as ',
    '#',
    '?',
    '\n',
  ];
  let seed = 7;
  const pick = () => tokens[(seed = (seed * 48_271) % 2_147_483_647) % tokens.length];
  const files = Array.from({ length: 150 }, (_, i) => [
    `t${i}.component.html`,
    Array.from({ length: 40 }, pick).join(''),
  ]);
  expect((await indexed(Object.fromEntries(files))).skipped).toEqual({});
});

test.each([`<a href="/shop/{{ title }}">`, `<a [routerLink]="['/shop', title]">`])(
  '%s leads to its route',
  async (link) => {
    const graph = await indexed({
      'server.js': `const app = require('express')();\napp.get('/shop/:id', () => {});`,
      'src/app/page.html': link,
    });
    expect(graph.dispatches('src/app/page.html')).toEqual(['server.js#GET /shop/:id (request)']);
  },
);
