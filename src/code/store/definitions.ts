import { preferring } from '../../base/collections.ts';
import type { CodeGraph } from './code-graph.ts';
import type { CodeSymbol } from './graph-types.ts';

const SEPARATOR = /::|->|[.\\/]|#(?=\w)/;

/** Whether `wanted` occurs in `segments` in order, though not necessarily side by side. */
function occursInOrder(wanted: readonly string[], segments: readonly string[]): boolean {
  let next = 0;
  for (const segment of segments) if (segment === wanted[next]) next++;
  return next === wanted.length;
}

const normalise = (segment: string): string => segment.toLowerCase().replaceAll('-', '_');

/** `Context.Next` is qualified by its type; `tokio::spawn` and `hashers.check_password` by where they are. */
function qualifiedBy(candidates: readonly CodeSymbol[], qualifiers: readonly string[]): readonly CodeSymbol[] {
  const wanted = qualifiers
    .map(normalise)
    .filter((segment) => !['', 'crate', 'self', 'this', 'prototype'].includes(segment));
  const ownersOf = ({ qualifiedName, name }: CodeSymbol): string[] =>
    qualifiedName.slice(0, -name.length).split('.').filter(Boolean).map(normalise);
  const matching = candidates.filter((symbol) =>
    occursInOrder(wanted, [...symbol.file.split(/[./]/).map(normalise), ...ownersOf(symbol)]),
  );
  const ownedDirectly = matching.filter((symbol) => ownersOf(symbol).at(-1) === wanted.at(-1));
  return ownedDirectly.length > 0 ? ownedDirectly : preferring(matching, (symbol) => ownersOf(symbol).length === 0);
}

const ROUTE_NAME = /(?:^|\.)([A-Z]+) (\/\S*?)(?:~\d+)?$/;

/** The routes that a name or a key may mean if it lacks the prefixes of their mounts. */
export function routesEndingIn(routes: readonly CodeSymbol[], reference: string): readonly CodeSymbol[] {
  const [, method, path] = ROUTE_NAME.exec(reference) ?? [];
  if (path === undefined) return [];
  const tail = path.replace(/\/$/, '');
  const fitting = routes.filter(({ kind, name }) => {
    const [own, fullPath] = name.split(' ');
    return kind === 'route' && (own === method || method === 'ANY') && fullPath!.replace(/\/$/, '').endsWith(tail);
  });
  const shortest = Math.min(...fitting.map(({ name }) => name.split('/').length));
  return fitting.filter(({ name }) => name.split('/').length === shortest);
}

function byName(graph: CodeGraph, reference: string): readonly CodeSymbol[] {
  const named = (name: string): readonly CodeSymbol[] => {
    const symbols = graph.symbolsNamed(name);
    return symbols.length > 0 ? symbols : graph.symbolsNamed(`#${name}`);
  };
  const inSameCase = (symbols: readonly CodeSymbol[], name: string): readonly CodeSymbol[] =>
    preferring(symbols, (symbol) => symbol.name === name);
  const whole = named(reference);
  if (whole.length > 0) return inSameCase(whole, reference);
  const segments = reference.replace(/\(.*\)$/, '').split(SEPARATOR);
  const name = segments.pop()!;
  return inSameCase(segments.length > 0 ? qualifiedBy(named(name), segments) : named(name), name);
}

export function definitionsOf(graph: CodeGraph, reference: string, inFile: string | undefined): readonly CodeSymbol[] {
  const [, path, local] = /^(.+?\.\w+)#(.+)$/.exec(reference) ?? [];
  if (path && local && graph.filesMatching(path).length > 0) {
    const keyed = graph.symbolsIn(path).filter(({ key }) => key === reference);
    return keyed.length > 0 ? keyed : definitionsOf(graph, local, path);
  }
  const paths = inFile === undefined ? undefined : new Set(graph.filesMatching(inFile).map((file) => file.path));
  const isWanted = ({ file }: CodeSymbol): boolean => paths?.has(file) ?? true;
  if (!ROUTE_NAME.test(reference)) return byName(graph, reference.trim()).filter(isWanted);
  const exact = graph.symbolsNamed(reference).filter(isWanted);
  return exact.length > 0 ? exact : routesEndingIn(graph.symbolsOfKind('route').filter(isWanted), reference);
}
