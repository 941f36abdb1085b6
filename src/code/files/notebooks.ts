/** The tokens of JSON that give it its shape, and line ends. Unlike `JSON.parse`, this tells which line a value is on. */
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[[\]{}\n:]/g;
const HEADING = '# Notebook in ';

function decoded(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch (error) {
    if (error instanceof SyntaxError) return literal;
    throw error;
  }
}

interface Cell {
  isCode: boolean;
  source: [line: number, text: string][];
}

function readNotebook(json: string): { cells: Cell[]; language: string; lineCount: number } {
  const cells: Cell[] = [];
  const keys: string[] = [];
  let [line, language, last] = [0, 'python', ''];
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const cell = keys[0] === 'cells' ? cells.at(-1) : undefined;
    if (token === '\n') line++;
    else if (token === ':') keys[keys.length - 1] = decoded(last);
    else if (token === ']' || token === '}') keys.pop();
    else if (token === '[' || token === '{') {
      if (keys.push('') === 3 && keys[0] === 'cells') cells.push({ isCode: false, source: [] });
    } else if (/^\s*:/.test(json.slice(index + token.length, index + token.length + 8))) last = token;
    else if (cell && keys[2] === 'source') cell.source.push([line, decoded(token)]);
    else if (cell && keys[2] === 'cell_type') cell.isCode = token === '"code"';
    else if (/^metadata,(?:kernelspec,language|language_info,name)$/.test(keys.join())) language = decoded(token);
  }
  return { cells, language: language.toLowerCase(), lineCount: line + 1 };
}

/**
 * A Jupyter notebook as Clew reads it. Each line of a cell stays on the line that it has in the JSON, so that its number
 * leads there, and prose becomes a comment. Outputs and all else are blank. What was read this way stays as it is.
 */
export function cellsOf(text: string): string {
  if (!text.trimStart().startsWith('{')) return text;
  const { cells, language, lineCount } = readNotebook(text);
  const lines = Array.from<string>({ length: lineCount }).fill('');
  lines[0] = HEADING + language.replaceAll(/\s/g, ' ');
  for (const { isCode, source } of cells) {
    // A cell that starts with `%%bash` or the like is in another language.
    const isProgram = isCode && !/^%%(?!time|capture)/.test(source[0]?.[1] ?? '');
    for (const [line, written] of source) {
      const parts = written.replace(/\r?\n$/, '').split(/\r\n?|\n/);
      // Code whose lines share one line of the JSON can only be searched.
      const isOwnLine = isProgram && parts.length === 1 && lines[line] === '';
      lines[line] += isOwnLine ? parts[0]! : `${lines[line] && ' '}# ${parts.join(' ⏎ ')}`;
    }
  }
  return lines.join('\n');
}

export function isNotebookIn(language: string, cells: string): boolean {
  return cells.startsWith(HEADING + language);
}
