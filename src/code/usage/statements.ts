/** Top-level statements that run nothing when their file is loaded, told by their text. */
export interface Statements {
  /** The lines that only import names, or export them. */
  listingLines: Set<number>;
  /** The lines that run only if the file is started as a program. */
  programLines: Set<number>;
}

const LISTING = new RegExp(
  [
    String.raw`import\b(?![.(])|from \S+ import\b|(?:pub(?:\(\w+\))? )?use [\w\\]+(?:::|\\)|using [\w.]+;|__all__\b`,
    String.raw`require(?:_relative)?[ (]['"]|export (?:type )?[{*]`,
    String.raw`(?:export default|(?:(?:module\.)?exports(?:\.\w+)? = ?)+) ?(?:[\w$]+|\{[\w\s,]*\});?$`,
    String.raw`exports\.(\w+) = \w+\.\1;?$`,
    String.raw`(?:(?:const|let|var) (?:[\w$]+|\{.*\})|(?:module\.)?exports(?:\.\w+)?) = require\([^()]*\)[\w.]*;?$`,
  ]
    .map((form) => `^(?:${form})`)
    .join('|'),
);
const IF_PROGRAM =
  /^if\b.*(?:__name__ == ['"]__main__|__FILE__ == \$|== __FILE__|require\.main ===? module|!module\.parent|import\.meta\.main)/;
const OPENS_EXPORTS = /^module\.exports = \{$/;
const BARE_ENTRY = /^\s+[\w$]+,?$/;
const STARTS_STATEMENT = /^[^\s#})\]]/;

/** An indented line belongs to the statement above it. */
export function statementsOf(lines: readonly string[]): Statements {
  const [listingLines, programLines] = [new Set<number>(), new Set<number>()];
  let [statement, isListing, isProgram, isInText] = ['', false, false, false];
  lines.forEach((line, at) => {
    if (!isInText && STARTS_STATEMENT.test(line))
      [statement, isListing, isProgram] = [line, LISTING.test(line.trimEnd()), IF_PROGRAM.test(line)];
    if (line.includes('"""') && line.split('"""').length % 2 === 0) isInText = !isInText;
    if (isProgram) programLines.add(at + 1);
    if (isListing || (OPENS_EXPORTS.test(statement) && BARE_ENTRY.test(line))) listingLines.add(at + 1);
  });
  return { listingLines, programLines };
}

const NAMES_MODULE = [
  /^(?:const|let|var|import(?: \* as)?) (?<name>\w+) (?:= require\(|from )['"](?<module>\w[\w:/.-]*)['"]\)?;?$/,
  /^import (?<module>(?<name>\w+))$/,
  /^(?:import |\t)"(?<module>(?:\w+\/)*(?<name>\w+))"$/,
];

/** The name that a line gives to a whole module, and that module's specifier, if it is not a relative one. */
export function moduleNamedOn(line: string): { name: string; module: string } | undefined {
  const { name, module } = NAMES_MODULE.map((form) => form.exec(line)?.groups).find(Boolean) ?? {};
  return name && module ? { name, module } : undefined;
}

/** The members that a chain of assignments gives one value to, if it ends on this line. */
export function aliasesAt(lines: readonly string[], line: number): string[] {
  let first = line - 1;
  while (first > 0 && /\.[\w$]+ =$/.test(lines[first - 1]!.trimEnd())) first--;
  const chain = /^(?:\s*[\w$.]+\s*=(?![=>]))+/.exec(lines.slice(first, line).join(' ').slice(0, 500))?.[0] ?? '';
  const members = [...chain.matchAll(/\.([\w$]+)\s*=/g)].map(([, name]) => name!);
  return members.length > 1 ? members : [];
}
