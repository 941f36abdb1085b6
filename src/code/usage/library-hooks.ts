/** The code that a library calls, though the project never does. */
import { type Inventory, ownerKey, type Part } from './inventory.ts';
import { folded, wordOf } from './scan-text.ts';
import { foreignBasesOf, isShipped, lineageOf } from './traits.ts';

/** Where a Ruby application reopens its libraries. */
const PATCH_FOLDER = /(?:^|\/)(?:config|tasks|\w*patch\w*|\w*_ext|ext)\/|patch\w*\.rb$/;
/** Active Record calls few methods of its models, so the others can be judged. */
const RECORD_HOOK =
  /^(?:to_|as_|cache_|table_name|model_name|human_attribute|serializable_|default_scope|ransack|read_attribute|should_|normalize_|slug_|find_sti|sti_|polymorphic_)|^(?:readonly|persisted|attributes|reload|destroy|save|errors|primary_key|inheritance_column)$|_(?:attributes|ids?)$/;
/** A gem's macro, which gives a model many more hooks. */
const ADDS_HOOKS = /^\s*(?:devise|acts_as_\w+|has_paper_trail|friendly_id|searchkick)\b/;
const GO_IMPORT = /^(?:import )?\s*(?:\w+ )?"\w+\.\w+\/(?:.*\/)??([\w.-]+?)(?:[/.]v\d+)?"$/;
const SAYS_IT_IMPLEMENTS = /implement|satisf|interface|required (?:by|for)|called by/i;
const MIN_SHARED_LETTERS = 4;

/** The last names of the packages that Go files import from other modules. */
export function goLibrariesOf(inventory: Inventory): string[] {
  const files = [...inventory.sources.values()].filter(({ family }) => family === 'go');
  const names = files.flatMap(({ file, listingLines, parts }) => {
    const [lines, linked] = [inventory.graph.lines(file.path), new Set(parts[0]!.uses.map(({ line }) => line))];
    return [...listingLines].flatMap((line) => (linked.has(line) ? [] : (GO_IMPORT.exec(lines[line - 1]!)?.[1] ?? [])));
  });
  return [...new Set(names.map(folded))];
}

/** A Go type fulfils a library's interface without saying so, so only the method itself gives a hint. */
export function mayFulfilInterface(inventory: Inventory, member: Part, libraries: readonly string[]): boolean {
  const { symbol, source } = member;
  const { name, file, line } = symbol;
  if (source.family !== 'go' || !/^[A-Z]/.test(name)) return false;
  const lines = inventory.graph.lines(file);
  if (/^[A-Z][a-z]*$/.test(name) || SAYS_IT_IMPLEMENTS.test(lines.slice(Math.max(0, line - 3), line - 1).join(' ')))
    return true;
  const start = folded(name).slice(0, MIN_SHARED_LETTERS);
  if (libraries.some((library) => library.startsWith(start))) return true;
  // An interface has several methods, and one that nothing here calls may show whose it is by its signature.
  const uncalled = source.parts.filter((other) => ownerKey(other) === ownerKey(member) && !other.users.some(isShipped));
  return [member, ...uncalled].some((method) =>
    [...lines[method.symbol.line - 1]!.matchAll(/\b([a-z]\w*)\.[A-Z]/g)].some(([, each]) => libraries.includes(each!)),
  );
}

function isPlainRecord(inventory: Inventory, type: Part): boolean {
  if (type.source.family !== 'ruby' || foreignBasesOf(type).some((name) => name !== 'Base')) return false;
  const lines = lineageOf(type).flatMap(({ symbol }) => inventory.graph.lines(symbol.file));
  return lines.some((text) => text.includes('< ActiveRecord::Base')) && !lines.some((text) => ADDS_HOOKS.test(text));
}

/** Whether a library may call a member of these types, which are its owners and their heirs. */
export function mayServeLibrary(inventory: Inventory, member: Part, types: readonly Part[]): boolean {
  const { source, symbol } = member;
  if (source.family === 'ruby') {
    // What a macro declares, such as an association, has effects that need no caller.
    const isWritten = /\b(?:def|scope)\b|=/.test(inventory.graph.lines(symbol.file)[symbol.line - 1]!);
    if (!isWritten || RECORD_HOOK.test(wordOf(symbol.name))) return true;
  }
  return types.some((type) => foreignBasesOf(type).length > 0 && !isPlainRecord(inventory, type));
}

/** Ruby's own code lies in files that are named after it. What doesn't may reopen a library's class. */
export function isPatch({ source, symbol }: Part): boolean {
  if (source.family !== 'ruby') return false;
  const [outermost] = symbol.qualifiedName.split('.');
  return PATCH_FOLDER.test(symbol.file) || !folded(symbol.file).includes(folded(outermost!));
}
