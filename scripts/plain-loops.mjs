// Most of the indexer, and of an answer, runs before V8 has optimised it. Until then an array is iterated and destructured through the
// iterator protocol, which makes an object for each step, and `flatMap` is slow for good. This rewrites them as loops.
import { parseSync, visitorKeys } from 'oxc-parser';

/** These folders only compute: no iterator of theirs holds a resource, so none needs closing when a loop is left. */
const PURE_CODE =
  /src[\\/](?:code[\\/](?:facts|frameworks|languages|linker|retrieval)[\\/].*|base[\\/]collections|code[\\/]store[\\/](?:catalog|chunk-terms|edge-table|link-rows|scan-file|symbol-table))\.ts$/;

const HELPERS_ID = '\0plain-loops';
export const HELPERS = `
export function flatMapped$(items, map) {
  if (!Array.isArray(items)) return items.flatMap(map);
  const all = [];
  for (let i = 0, length = items.length; i < length; i++) {
    const item = items[i];
    if (item === undefined && !(i in items)) continue;
    const mapped = map(item, i, items);
    if (!Array.isArray(mapped)) all.push(mapped);
    else for (let j = 0; j < mapped.length; j++) if (mapped[j] !== undefined || j in mapped) all.push(mapped[j]);
  }
  return all;
}
export function firstItems$(items, count) {
  if (Array.isArray(items)) return items;
  const first = [];
  for (const item of items) if (first.push(item) === count) break;
  return first;
}`;

const isPlainPattern = ({ type, elements }) =>
  type === 'ArrayPattern' && elements.length > 0 && elements.every((element) => element?.type !== 'RestElement');

/** Whether an optional link lies on the way to it, which would skip the rest of the chain. */
const isOptional = (node) =>
  node !== undefined && (node.optional === true || isOptional(node.object ?? node.callee ?? node.expression));

const childrenOf = (node) =>
  visitorKeys[node.type]
    .flatMap((key) => node[key] ?? [])
    .filter((child) => child !== null)
    .toSorted((a, b) => a.start - b.start);

export function withPlainLoops(file, code) {
  let loops = 0;

  function declarator(pattern, value) {
    if (!isPlainPattern(pattern)) return `${print(pattern)} = ${value}`;
    const fields = pattern.elements.flatMap((element, at) => (element ? `${at}: ${print(element)}` : []));
    return `{ ${fields.join(', ')} } = firstItems$(${value}, ${pattern.elements.length})`;
  }

  const rewriters = {
    ForOfStatement({ await: isAwaited, left, right, body }) {
      if (isAwaited || left.type !== 'VariableDeclaration') return undefined;
      const number = loops++;
      const [items, iterator, at, step] = ['items', 'iterator', 'at', 'step'].map((name) => `${name}$${number}`);
      const start = `${items} = (${print(right)}), ${iterator} = Array.isArray(${items}) ? undefined : ${items}[Symbol.iterator]()`;
      const goesOn = `${iterator} === undefined ? ${at} < ${items}.length : !(${step} = ${iterator}.next()).done`;
      const item = declarator(left.declarations[0].id, `${iterator} === undefined ? ${items}[${at}++] : ${step}.value`);
      return `for (let ${start}, ${at} = 0, ${step}; ${goesOn};) { ${left.kind} ${item}; ${print(body)} }`;
    },

    VariableDeclarator({ id, init }) {
      if (!init || !isPlainPattern(id)) return undefined;
      const isPairwise =
        init.type === 'ArrayExpression' &&
        init.elements.length === id.elements.length &&
        init.elements.every(
          (value, at) => value && value.type !== 'SpreadElement' && id.elements[at]?.type === 'Identifier',
        );
      if (!isPairwise) return declarator(id, `(${print(init)})`);
      return id.elements.map(({ name }, at) => `${name} = ${print(init.elements[at])}`).join(', ');
    },

    CallExpression(call) {
      const { callee, arguments: args } = call;
      if (callee.property?.name !== 'flatMap' || callee.computed || args.length !== 1 || isOptional(call))
        return undefined;
      return `flatMapped$(${print(callee.object)}, ${print(args[0])})`;
    },
  };

  function print(node) {
    const rewritten = rewriters[node.type]?.(node);
    if (rewritten !== undefined) return rewritten;
    let [text, at] = ['', node.start];
    for (const child of childrenOf(node)) {
      // The key and the value of a shorthand property begin at the same place.
      if (child.start < at || (node.shorthand && child === node.key && child !== node.value)) continue;
      text += code.slice(at, child.start) + print(child);
      at = child.end;
    }
    return text + code.slice(at, node.end);
  }

  const { program } = parseSync(file, code);
  return code.slice(0, program.start) + print(program) + code.slice(program.end);
}

/** The tests run through it too, so that they check the code that is shipped. */
export const plainLoops = {
  name: 'plain-loops',
  enforce: 'pre',
  resolveId: { filter: { id: /^plain-loops$/ }, handler: () => HELPERS_ID },
  load: { filter: { id: new RegExp(`^${HELPERS_ID}$`) }, handler: () => HELPERS },
  transform: {
    filter: { id: PURE_CODE },
    handler(code, file) {
      return {
        code: `import { firstItems$, flatMapped$ } from 'plain-loops'; ${withPlainLoops(file, code)}`,
        map: null,
      };
    },
  },
};
