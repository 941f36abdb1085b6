// Each grammar adds itself to Prism when it is loaded, and some build on those before them.
import Prism from 'prismjs';
import 'prismjs/components/prism-bash.js';
import 'prismjs/components/prism-c.js';
import 'prismjs/components/prism-cpp.js';
import 'prismjs/components/prism-csharp.js';
import 'prismjs/components/prism-go.js';
import 'prismjs/components/prism-java.js';
import 'prismjs/components/prism-json.js';
import 'prismjs/components/prism-jsx.js';
import 'prismjs/components/prism-kotlin.js';
import 'prismjs/components/prism-php.js';
import 'prismjs/components/prism-python.js';
import 'prismjs/components/prism-ruby.js';
import 'prismjs/components/prism-rust.js';
import 'prismjs/components/prism-sql.js';
import 'prismjs/components/prism-swift.js';
import 'prismjs/components/prism-toml.js';
import 'prismjs/components/prism-typescript.js';
import 'prismjs/components/prism-tsx.js';
import 'prismjs/components/prism-yaml.js';
import { isProgram } from '../../code/languages/registry.ts';
import type { IndexedFile } from '../../code/store/catalog.ts';

const TYPES_BY_TONE = {
  comment: ['comment', 'doc-comment', 'shebang', 'prolog', 'doctype'],
  string: ['string', 'char', 'regex', 'attr-value', 'string-literal', 'template-string', 'triple-quoted-string'],
  keyword: ['keyword', 'directive', 'important', 'atrule'],
  constant: ['number', 'boolean', 'constant', 'symbol', 'nil', 'null'],
  function: ['function', 'function-variable', 'function-definition', 'decorator', 'annotation', 'attr-name'],
  type: ['class-name', 'builtin', 'tag', 'selector', 'key', 'property'],
  plain: ['interpolation', 'script', 'plain-text', 'punctuation'],
};
export type Tone = keyof typeof TYPES_BY_TONE;

const TONES = new Map(
  Object.entries(TYPES_BY_TONE).flatMap(([tone, types]) => types.map((type) => [type, tone as Tone] as const)),
);
const GRAMMAR_NAMES: Readonly<Record<string, string>> = {
  angular: 'markup',
  vue: 'markup',
  svelte: 'markup',
  astro: 'markup',
  notebook: 'python',
  cuda: 'cpp',
  objc: 'c',
  razor: 'markup',
};

/** A run of one line's text. With a key, it names that symbol. */
export type Token = [text: string, tone: Tone, key?: string];

function grammarOf({ language, path }: IndexedFile): Prism.Grammar | undefined {
  const name = GRAMMAR_NAMES[language] ?? (isProgram({ language }) ? language : path.slice(path.lastIndexOf('.') + 1));
  const grammar = Object.hasOwn(Prism.languages, name) ? Prism.languages[name] : undefined;
  return typeof grammar === 'object' ? grammar : undefined;
}

function addText(lines: Token[][], text: string, tone: Tone): void {
  text.split('\n').forEach((part, index) => {
    if (index > 0) lines.push([]);
    const line = lines.at(-1)!;
    const previous = line.at(-1);
    if (previous?.[1] === tone) previous[0] += part;
    else if (part !== '') line.push([part, tone]);
  });
}

function addStream(lines: Token[][], stream: Prism.TokenStream, outer: Tone): void {
  if (typeof stream === 'string') addText(lines, stream, outer);
  else if (Array.isArray(stream)) for (const item of stream) addStream(lines, item, outer);
  else addStream(lines, stream.content, outer === 'comment' ? outer : (TONES.get(stream.type) ?? outer));
}

/** The tokens of each of some consecutive lines. Joined, they are always those lines. */
export function highlight(file: IndexedFile, source: readonly string[]): Token[][] {
  const text = source.join('\n');
  const grammar = grammarOf(file);
  const lines: Token[][] = [[]];
  addStream(lines, grammar ? Prism.tokenize(text, grammar) : text, 'plain');
  return lines;
}
