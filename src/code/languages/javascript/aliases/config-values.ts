/** Works out the data in a configuration script without running it. Paths start from the script's folder. */
import type { CallExpression, Node } from 'oxc-parser';
import { dottedName, isFunctionNode, keyName, lastName } from '../extract/nodes.ts';

/** What each name of the script was given. */
export type Definitions = ReadonlyMap<string, Node>;

const OWN_FOLDER = /^(?:__dirname|dirname)$/;
const OWN_FILE = /^(?:__filename|filename|url)$/;
/** A script whose constants each mention the last one twice would take for ever. */
const MAX_STEPS = 5000;
const MAX_DEPTH = 24;

function returnedBy(body: Node | null): Node | null | undefined {
  if (body?.type !== 'BlockStatement') return body;
  return body.body.flatMap((statement) => (statement.type === 'ReturnStatement' ? [statement.argument] : []))[0];
}

class Reader {
  readonly #definitions: Definitions;
  #arguments: ReadonlyMap<string, unknown> = new Map();
  #steps = 0;
  #depth = 0;

  constructor(definitions: Definitions) {
    this.#definitions = definitions;
  }

  read(node: Node | null | undefined): unknown {
    if (!node || this.#steps++ > MAX_STEPS || this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    const value = this.#compute(node);
    this.#depth--;
    return value;
  }

  /** A part that is unknown at the start of a path is nearly always the project's folder. */
  #path(parts: readonly (Node | null)[], separator: string): string | undefined {
    const texts = parts.map((part, i) => this.read(part) ?? (i === 0 ? '.' : undefined));
    return texts.every((text) => typeof text === 'string') ? texts.join(separator) : undefined;
  }

  #call(node: CallExpression): unknown {
    const own = this.#definitions.get(dottedName(node.callee) ?? '');
    if (own && (own.type === 'FunctionDeclaration' || isFunctionNode(own))) {
      const outer = this.#arguments;
      const names = own.params.map((param) => dottedName(param.type === 'RestElement' ? param.argument : param) ?? '');
      this.#arguments = new Map(names.map((name, i) => [name, this.read(node.arguments[i])]));
      const value = this.read(returnedBy(own.body));
      this.#arguments = outer;
      return value;
    }
    const name = lastName(node.callee);
    const args = node.arguments.map((argument) => this.read(argument));
    if (args.some((value) => typeof value === 'object'))
      return Object.assign({}, ...args.filter((value) => typeof value === 'object'));
    const path = args.length === 0 ? (name === 'cwd' ? '.' : undefined) : this.#path(node.arguments, '/');
    return path && `./${path}${name === 'dirname' ? '/..' : ''}`;
  }

  #compute(node: Node): unknown {
    switch (node.type) {
      case 'Literal':
        return 'regex' in node ? `^${node.regex.pattern.replace(/^\^/, '')}` : node.value;
      case 'Identifier':
        if (this.#arguments.has(node.name)) return this.#arguments.get(node.name);
        if (this.#definitions.has(node.name)) return this.read(this.#definitions.get(node.name));
        return OWN_FOLDER.test(node.name) ? '.' : OWN_FILE.test(node.name) ? './file' : undefined;
      case 'MemberExpression': {
        const key = lastName(node) ?? '';
        if (node.object.type === 'MetaProperty') return OWN_FILE.test(key) ? './file' : '.';
        const object = this.read(node.object);
        return typeof object === 'object' && object !== null ? Reflect.get(object, key) : object;
      }
      case 'TemplateLiteral': {
        const texts = node.quasis.map(({ value }) => value.cooked ?? '');
        const parts = node.expressions.map((part, i) => this.#path([part], '') + texts[i + 1]!);
        return texts[0] + parts.join('');
      }
      case 'BinaryExpression':
        return this.#path([node.left, node.right], '');
      case 'CallExpression':
        return this.#call(node);
      case 'NewExpression':
        return lastName(node.callee) === 'URL' ? this.#path(node.arguments.slice(0, 1), '') : undefined;
      case 'ArrayExpression':
        return node.elements.flatMap((item) => this.read(item));
      case 'ObjectExpression':
        return Object.fromEntries(node.properties.flatMap((property) => this.#entries(property)));
      case 'SpreadElement':
        return this.read(node.argument);
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
        return this.read(node.expression);
      default:
        return undefined;
    }
  }

  #entries(property: Node): [string, unknown][] {
    if (property.type === 'Property')
      return [[keyName(property.key, property.computed) ?? '', this.read(property.value)]];
    const spread = this.read(property);
    return typeof spread === 'object' && spread !== null ? Object.entries(spread) : [];
  }
}

/** Undefined where the value can't be told. */
export function dataOf(node: Node | undefined, definitions: Definitions): unknown {
  return new Reader(definitions).read(node);
}
