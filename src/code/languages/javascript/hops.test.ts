import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

describe('an event', () => {
  test('reaches the listeners of that name on that emitter', async () => {
    const graph = await indexed({
      'door.ts': `import { EventEmitter } from 'node:events';
        export class Door extends EventEmitter { open() { this.emit('change'); } }
        export class Lamp extends EventEmitter {}`,
      'house.ts': `import { Door, Lamp } from './door';
        function greet() {} function lock() {} function dim() {} function count() {}
        export function wire(door: Door, lamp: Lamp) {
          door.on('change', greet);
          door.once('change', () => count());
          door.on('close', lock);
          lamp.on('change', dim);
        }`,
    });
    expect(graph.dispatches('open')).toEqual(['house.ts#count (event change)', 'house.ts#greet (event change)']);
  });

  test('of the DOM may be named by a constant', async () => {
    const graph = await indexed({
      'a.ts': 'export function save() { window.dispatchEvent(new CustomEvent(Events.Saved)); }',
      'b.ts': 'function toast() {}\nwindow.addEventListener(Events.Saved, toast);\nexport {};',
    });
    expect(graph.dispatches('save')).toEqual(['b.ts#toast (event Events.Saved)']);
  });
});

describe('setting state', () => {
  test('renders a class again, also from outside it', async () => {
    const graph = await indexed({
      'app.tsx': `import { Component } from 'react';
        class App extends Component { zoom() { this.setState({}); } render() { return null; } }
        function reset(app: App) { app.setState({}); }
        class Machine { setState() {} stop() { this.setState(); } render() {} }`,
    });
    expect(graph.dispatches('zoom')).toEqual(['app.tsx#App.render (re-render)']);
    expect(graph.dispatches('reset')).toEqual(['app.tsx#App.render (re-render)']);
    expect(graph.dispatches('stop')).toEqual([]);
  });

  test('runs a function component again, also from the child that was handed the setter', async () => {
    const graph = await indexed({
      'form.jsx': `import { useState } from 'react';
        function Field({ onEdit }) { const type = () => onEdit('a'); return <input onInput={type} />; }
        function Form() { const [, setText] = useState(''); const clear = () => setText(''); return <Field onEdit={setText} />; }`,
    });
    expect(graph.dispatches('clear')).toEqual(['form.jsx#Form (re-render)']);
    expect(graph.callees('clear')).toEqual([]);
    expect(graph.dispatches('type')).toEqual(['form.jsx#Form (callback)']);
    expect(graph.dispatches('Field')).toEqual(['form.jsx#Field.type (event handler)']);
  });
});

test.each([
  ['untyped', 'jsx', ''],
  ['inline', 'tsx', '<{ onPick(): void; onQuit: () => void }>'],
  ['named', 'tsx', '<Props>'],
])('a class component’s %s props lead to its parent’s handlers', async (_, extension, typeArguments) => {
  const graph = await indexed({
    [`list.${extension}`]: `import React from 'react';
      ${typeArguments && 'interface Props { onPick: () => void; onQuit: () => void }'}
      class List extends React.Component${typeArguments} {
        pick() { this.props.onPick(); }
        quit() { const { onQuit } = this.props; onQuit(); }
      }
      function select() {} function leave() {}
      const Page = () => <List onPick={select} onQuit={() => leave()} />;`,
  });
  expect([graph.reaches('pick', 'select'), graph.reaches('quit', 'leave')]).toEqual([true, true]);
  expect([graph.reaches('pick', 'leave'), graph.reaches('quit', 'select')]).toEqual([false, false]);
});

test('a store in a closure reaches its subscribers', async () => {
  const graph = await indexed({
    'store.js': `export function createStore() {
        const listeners = new Set();
        return { subscribe(listener) { listeners.add(listener); }, notify() { listeners.forEach((listener) => listener()); } };
      }
      function paint() {}
      createStore().subscribe(paint);`,
  });
  expect(graph.dispatches('notify')).toEqual(['store.js#paint (callback)']);
});

test('a table reaches its entries, wherever it is declared', async () => {
  const graph = await indexed({
    'keys.ts': `function up() {} function down() {}
      const shared = { k: up };
      function far(key: string) { shared[key](); }
      function near(key: string) { const table = { j: down }; table[key]?.(); }`,
  });
  expect(graph.dispatches('far')).toEqual(['keys.ts#up (handler table)']);
  expect(graph.dispatches('near')).toEqual(['keys.ts#down (handler table)']);
  expect(graph.callees('near')).toEqual([]);
});

test('a call through a type reaches the objects given as that type, and a call on one object only its own', async () => {
  const graph = await indexed({
    'actions.ts': `interface Action { perform: () => void }
      const register = <T extends Action>(action: T) => action as T & { perform: Action['perform'] };
      const cut = register({ perform() {} });
      const makeUndo: () => Action = () => ({ perform: () => {} });
      function runAny(action: Action) { action.perform(); }
      function runCut() { cut.perform(); }`,
  });
  expect(graph.targets('runAny', 'dispatches')).toEqual(['actions.ts#cut.perform', 'actions.ts#makeUndo.perform']);
  expect(graph.targets('runCut', 'calls', 'dispatches')).toEqual(['actions.ts#cut.perform']);
});

test('rendering a component runs none of the parts attached to it', async () => {
  const graph = await indexed({
    'menu.tsx': 'function Item() {}\nconst Menu = Object.assign(() => <ul />, { Item });\nconst Page = () => <Menu />;',
  });
  expect(graph.callees('Page')).toEqual(['menu.tsx#Menu']);
  expect(graph.reaches('Page', 'Item')).toBe(false);
});

test('a name that is computed from a prefix reaches the methods that begin with it', async () => {
  const graph = await indexed({
    'walker.ts': 'class Walker { walk(node) { this[`visit${node.type}`](node); } visitText() {} leave() {} }',
  });
  expect(graph.dispatches('walk')).toEqual(['walker.ts#Walker.visitText (handler table)']);
});
