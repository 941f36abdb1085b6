/** What a line is, in any language, as far as its look tells. */
export const LINE_SHAPES = {
  isImport:
    /^\s*(?:import\b|from \S+ import|using [\w.]+;|use [\w\\:{]|package |require\b|#include|namespace [\w.\\]+;)/,
  isAnnotation: /^\s*(?:@\w|#\[|\[[A-Z]\w+[\](])/,
  isCondition:
    /^[\s}]*(?:else )?(?:if|elif|elsif|unless|when|case|switch|guard|while|match)\b|\s(?:if|unless)\s|\{[{%]-?\s*if\b|@if\b/,
  isErrorCheck: /\berr (?:!=|==) nil \{|^\s*(?:\} )?(?:try|catch|except|rescue|finally)\b/,
  isLoop: /^\s*(?:for|foreach|while)\b|\.(?:forEach|each|map)\b/,
  isReturn: /^\s*(?:return|yield)\b/,
  isThrow: /\b(?:throw|raise|abort|panic)\b|\b(?:Errorf|errors\.New|Err)\(/,
  isLog: /\b(?:log(?:ger|ging)?|console|slog|_logger|LOG(?:GER)?)(?:\.|::|->)\w+/i,
  isAssignment: /[^=!<>]=[^=>]/,
  isComparison: /[=!]==?|[<>]=| [<>] |&&|\|\|/,
  isMarkup: /^\s*<\/?[A-Za-z]|\bclass(?:Name)?=/,
  hasNumber: /(?<![\w.])(?:[2-9]|\d{2,})/,
  givesNumber: /(?:\breturn|[=:(]|=>|\bLIMIT)\s*['"]?\d[\d_.* ]*(?:[a-zA-Z.]{0,9}['"]?\)*[;,]?\s*$|\* )/,
  hasText: /["'`][^"'`]{2}/,
  hasAwait: /\bawait\b/,
  hasSql: /\b(?:SELECT|INSERT|UPDATE|DELETE|WHERE)\b/,
  hasPath: /["'`]\/[\w{$:]/,
  changesData: /\b(?:save|create|insert|update|delete|destroy|remove|persist|commit|upsert|exec)\w*!?\s*(?:\(|$)/i,
  sendsAway: /\b(?:post|put|patch|fetch|send|emit|publish|dispatch|enqueue|perform|mutate|submit|notify)\w*\s*[(<]/i,
  readsSetting: /\b(?:env|environ|getenv|config|settings|options|opts)\b/i,
} as const;

export const MAX_SHAPED_CHARACTERS = 300;

export type LineShape = keyof typeof LINE_SHAPES;

/** What a line gives a value to, or nothing. */
export const assignedIn = (line: string): string =>
  /^[^(=]{2,120}?(?=\s*(?::=|[+|]?=(?![=>])|=> |: ))/.exec(line.slice(0, MAX_SHAPED_CHARACTERS))?.[0] ?? '';

export const indentOf = (line: string): number => line.replaceAll('\t', '    ').search(/\S|$/);
