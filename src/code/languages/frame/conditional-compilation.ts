import type { SyntaxParser } from '../tree-sitter/parser.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

const HAS_CONDITIONS = /^[ \t]*#[ \t]*if\b/m;
const DIRECTIVE = /^\s*#\s*(if|elif|elseif|else|endif)\b\s*(\w*)/;

/** Empties the lines of directives, and of the branches that are left out, so that line numbers hold. */
function withoutDirectives(text: string, keepsAllBranches: boolean): string {
  const open: { isKept: boolean; wasKept: boolean }[] = [];
  const lines = text.split('\n').map((line) => {
    const [, directive, condition] = DIRECTIVE.exec(line) ?? [];
    if (!directive) return open.every(({ isKept }) => isKept) ? line : '';
    if (directive === 'if') open.push({ isKept: false, wasKept: false });
    const group = directive === 'endif' ? open.pop() : open.at(-1);
    if (group) {
      group.isKept = condition !== 'false' && (keepsAllBranches || !group.wasKept);
      group.wasKept ||= group.isKept;
    }
    return '';
  });
  return lines.join('\n');
}

function countErrors(node: SyntaxNode): number {
  return node.hasError ? node.children.reduce((count, child) => count + countErrors(child), 1) : 0;
}

/**
 * Grammars accept `#if` only between whole declarations, but it stands anywhere. This reads all the branches if they
 * parse one after the other, and otherwise the first of each.
 */
export function parseConditional(parser: SyntaxParser, text: string): SyntaxNode {
  if (!HAS_CONDITIONS.test(text)) return parser.parse(text);
  const whole = parser.parse(withoutDirectives(text, true));
  if (!whole.hasError) return whole;
  const first = parser.parse(withoutDirectives(text, false));
  return countErrors(first) < countErrors(whole) ? first : whole;
}
