// "in the last 5 minutes", "today", "since March 2026". Days are those of UTC, as they are for a stored date.

const DAY = 86_400_000;
const UNIT_MILLIS: Readonly<Record<string, number>> = {
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY,
  week: 7 * DAY,
  month: 30 * DAY,
  year: 365 * DAY,
};
const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const EARLIEST_TIME = Date.parse('0001-01-01T00:00:00Z');

const MONTH = `(?:${MONTHS.map((month) => `${month.slice(0, 3)}(?:${month.slice(3)})?`).join('|')})`;
const DAY_OF_MONTH = String.raw`\d\d?(?:st|nd|rd|th)?`;
const DATE = [
  String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?`,
  String.raw`\d{4}-\d\d(?:-\d\d)?`,
  String.raw`(?:${MONTH} ${DAY_OF_MONTH}|${DAY_OF_MONTH} (?:of )?${MONTH})(?:,? \d{4})?`,
  String.raw`${MONTH} \d{4}`,
  // Alone, these are a time only after a preposition: "May" is a name too, and 2048 a number.
  String.raw`(?<=\b(?:in|since|before|after|until|during|from|between|and|to) )(?:${MONTH}|(?:19|20)\d\d)`,
  String.raw`\d{1,4} days? ago`,
  'today|yesterday|this (?:week|month|year)|last (?:month|year)',
].join('|');
const PERIOD = new RegExp(
  String.raw`(?<![\w-])(?:` +
    String.raw`(?:(?:in|within|during|over|from) )?(?:the (?:last|past)|past|last(?! month| year)) (?:(?<amount>\d*\.?\d+|${COUNTS.join('|')}) )?(?<unit>${Object.keys(UNIT_MILLIS).join('|')})s?` +
    String.raw`|(?:between|from) (?<first>${DATE}) (?:and|to|until) (?<final>${DATE})` +
    String.raw`|(?:(?<side>since|after|before|until|[<>]=?) ?)?(?<date>${DATE})` +
    String.raw`)(?![\w-])`,
  'gi',
);

/** From `since`, and up to but not including `until`, in milliseconds since the epoch. */
export interface Period {
  since?: number;
  until?: number;
}

type Span = Required<Period>;

function calendarSpan(year: number, month?: number, day?: number): Span | undefined {
  if (month === undefined) return { since: Date.UTC(year, 0), until: Date.UTC(year + 1, 0) };
  const since = Date.UTC(year, month, day ?? 1);
  if (new Date(since).getUTCMonth() !== month) return undefined;
  return { since, until: day === undefined ? Date.UTC(year, month + 1) : since + DAY };
}

function relativeSpan(text: string, now: Date): Span | undefined {
  const today = Math.floor(now.getTime() / DAY) * DAY;
  const monday = today - ((now.getUTCDay() + 6) % 7) * DAY;
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()];
  const back = text.startsWith('last') ? 1 : 0;
  const daysAgo = text.endsWith('ago') ? parseInt(text) : ['today', 'yesterday'].indexOf(text);
  if (daysAgo >= 0) return { since: today - daysAgo * DAY, until: today - (daysAgo - 1) * DAY };
  if (text.endsWith('week')) return { since: monday, until: monday + 7 * DAY };
  if (text.endsWith('month')) return { since: Date.UTC(year, month - back), until: Date.UTC(year, month - back + 1) };
  return text.endsWith('year') ? calendarSpan(year - back) : undefined;
}

/** Undefined for a day that no calendar has. A date without a year is in the present one. */
function spanOf(date: string, now: Date): Span | undefined {
  if (/^[\d-]+t\d/i.test(date)) {
    const instant = Date.parse(date.toUpperCase().replace(/T[\d:.]+$/, '$&Z'));
    return Number.isNaN(instant) ? undefined : { since: instant, until: instant + 1 };
  }
  const text = date.toLowerCase();
  if (/^[\d-]+$/.test(text)) {
    const [year, month, day] = text.split('-').map(Number);
    return calendarSpan(year!, month === undefined ? undefined : month - 1, day);
  }
  const month = MONTHS.findIndex((name) => text.includes(name.slice(0, 3)));
  if (month < 0) return relativeSpan(text, now);
  const day = /\b\d\d?(?!\d)/.exec(text)?.[0];
  return calendarSpan(Number(/\d{4}/.exec(text)?.[0] ?? now.getUTCFullYear()), month, day ? Number(day) : undefined);
}

function periodOf(parts: Record<string, string | undefined>, now: Date): Period | undefined {
  const { amount = '1', unit, first, final, side, date } = parts;
  if (unit) {
    const count = COUNTS.indexOf(amount.toLowerCase()) + 1 || Number(amount);
    return { since: Math.max(now.getTime() - count * UNIT_MILLIS[unit.toLowerCase()]!, EARLIEST_TIME) };
  }
  const [from, to] = [spanOf(first ?? date!, now), spanOf(final ?? date!, now)];
  if (!from || !to) return undefined;
  switch (side?.toLowerCase()) {
    case 'since':
    case '>=':
      return { since: from.since };
    case 'after':
    case '>':
      return { since: from.until };
    case 'before':
    case '<':
      return { until: from.since };
    case 'until':
    case '<=':
      return { until: from.until };
    default:
      return { since: from.since, until: to.until };
  }
}

export function periodsIn(question: string, now: number): { start: number; end: number; period: Period }[] {
  return [...question.matchAll(PERIOD)].flatMap(({ 0: text, index, groups }) => {
    const period = periodOf(groups!, new Date(now));
    return period ? { start: index, end: index + text.length, period } : [];
  });
}
