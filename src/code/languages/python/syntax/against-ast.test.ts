/** The parser beside Python's own. `CLEW_TEST_PYTHON` names another interpreter, and `CLEW_TEST_PYTHON_CODE` a folder. */
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { lastNameOf } from './node.ts';
import { parseModule } from './parse-module.ts';

const PYTHON = process.env.CLEW_TEST_PYTHON ?? 'python3';

/** Prints the text, the definitions and the call sites of each file that is valid, by default in `asyncio`. */
const LIST_SITES = `
import ast, asyncio, json, pathlib, sys, tokenize, unicodedata
def name_of(node):
    while isinstance(node, (ast.Call, ast.Subscript)): node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, 'attr', None) or (node.id if isinstance(node, ast.Name) else '')
for path in pathlib.Path(sys.argv[1] or asyncio.__path__[0]).rglob('*.py'):
    if 'site-packages' in path.parts: continue
    try:
        text = tokenize.open(path).read()
        tree = ast.parse(text)
    except (SyntaxError, ValueError): continue
    sites = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            sites.append(f'define {node.name} {node.lineno}-{node.end_lineno} @{len(node.decorator_list)}')
        elif isinstance(node, ast.Call):
            sites.append(f'call {name_of(node)} {node.lineno}-{node.end_lineno} ({len(node.args) + len(node.keywords)})')
    print(json.dumps([str(path), text, sites]))
`;

/** Python's tree has no parentheses. */
function calledName(node): string {
  if (['call', 'subscript', 'parentheses'].includes(node.type)) return calledName(node.children[0]);
  return node.type === 'name' || node.type === 'attribute' ? lastNameOf(node).normalize('NFKC') : '';
}

function sitesIn(node): string[] {
  const { type, children, line, endLine, annotation, decorators, body, clauses } = node;
  const parts = [...children.slice(type === 'case' ? 1 : 0), ...decorators, ...body, ...clauses];
  const sites = (annotation ? [annotation, ...parts] : parts).flatMap(sitesIn);
  if (type === 'call') sites.push(`call ${calledName(node)} ${line}-${endLine} (${children.length - 1})`);
  if (type === 'def' || type === 'class') {
    sites.push(`define ${calledName(children[0])} ${children[0].line}-${endLine} @${decorators.length}`);
  }
  return sites;
}

const hasPython = spawnSync(PYTHON, ['-c', 'import sys; assert sys.version_info >= (3, 9)']).status === 0;

test.skipIf(!hasPython)('real code has the definitions and call sites that `ast` finds', { timeout: 600_000 }, () => {
  const args = ['-W', 'ignore', '-c', LIST_SITES, process.env.CLEW_TEST_PYTHON_CODE ?? ''];
  const { stdout, stderr, status } = spawnSync(PYTHON, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  expect(status, stderr).toBe(0);
  const files = stdout.trim().split('\n');
  let count = 0;
  for (const [path, text, expected] of files.map((line) => JSON.parse(line))) {
    const { statements, hasError } = parseModule(text);
    const found = statements.flatMap(sitesIn).toSorted();
    expect.soft(hasError, path).toBe(false);
    expect.soft(found.join('\n'), path).toBe(expected.toSorted().join('\n'));
    count += found.length;
  }
  expect(count).toBeGreaterThan(1000);
  if (process.env.CLEW_TEST_PYTHON_CODE) console.log(`${files.length} files, ${count} definitions and call sites`);
});
