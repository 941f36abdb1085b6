// "above 0.9", "> 3", "at most 50%".

const OPERATORS = {
  '>=': ['>=', '≥', 'at least', 'no less than', 'greater than or equal to'],
  '<=': ['<=', '≤', 'at most', 'no more than', 'less than or equal to', 'up to'],
  '<>': ['!=', '<>', '≠'],
  '>': ['>', 'above', 'over', 'more than', 'greater than', 'higher than', 'exceeding', 'exceeds'],
  '<': ['<', 'below', 'under', 'less than', 'fewer than', 'lower than'],
  '=': ['==', '=', 'exactly'],
} as const;

type Operator = keyof typeof OPERATORS;

const BY_WORDING = new Map(
  Object.entries(OPERATORS).flatMap(([operator, wordings]) =>
    wordings.map((each) => [each as string, operator as Operator]),
  ),
);
const NUMBER = String.raw`(?<![\p{L}\p{N}._-])(-?(?:\d{1,3}(?:,\d{3})+|\d*\.?\d+))(?![\p{L}\p{N}]|[._-]\p{N})( ?%| percent\b)?`;
const WORDING = [...BY_WORDING.keys()].map((wording) => wording.replace(/^(?=\w)/, String.raw`\b`)).join('|');
const COMPARISON = new RegExp(
  String.raw`\bbetween ${NUMBER} and ${NUMBER}|(?:(${WORDING}) ?)?${NUMBER}(?: or (more|higher|above|less|fewer|lower|below)\b)?`,
  'giu',
);

export interface Bound {
  operator: Operator;
  bound: number;
}

function numberOf(digits: string, percent: string | undefined): number {
  // Dividing would miss: 0.7 / 100 is not 0.007.
  return Number(digits.replaceAll(',', '') + (percent ? 'e-2' : ''));
}

/** A number by itself is an equality. */
export function comparisonsIn(question: string): { start: number; end: number; bounds: Bound[] }[] {
  return [...question.matchAll(COMPARISON)].map((match) => {
    const [text, low, lowPercent, high, highPercent, wording = '=', digits, percent, side] = match;
    const span = { start: match.index, end: match.index + text.length };
    if (low && high) {
      const least: Bound = { operator: '>=', bound: numberOf(low, lowPercent ?? highPercent) };
      return { ...span, bounds: [least, { operator: '<=', bound: numberOf(high, highPercent) }] };
    }
    const sided = /more|higher|above/i.test(side ?? '') ? '>=' : '<=';
    const operator = side ? sided : (BY_WORDING.get(wording.toLowerCase()) ?? '=');
    return { ...span, bounds: [{ operator, bound: numberOf(digits!, percent) }] };
  });
}
