import { startOf } from '../../base/shorten.ts';
import type { Answer, Dependents, FlowStep, SourceFile, SourceLine, Spot, SpotList } from './answer.ts';

export const GAP = '⋯';
const MAX_LINE_LENGTH = 500;
const MAX_REPEATED_PATH = 32;

export function clipLine(text: string): string {
  if (text.length <= MAX_LINE_LENGTH) return text;
  const kept = startOf(text, MAX_LINE_LENGTH);
  return `${kept}… [${text.length - kept.length} more characters]`;
}

export const renderHeading = (path: string): string => `## ${path}`;
export const renderLine = ({ number, text }: SourceLine): string => `${number}\t${text}`;

function renderFile({ path, lines }: SourceFile): string {
  const rows = lines.flatMap((line, i) => [
    ...(i > 0 && lines[i - 1]!.number < line.number - 1 ? [GAP] : []),
    ...(line.notes ?? []),
    renderLine(line),
  ]);
  return [renderHeading(path), ...rows].join('\n');
}

const renderSpot = ({ name, file, line }: Spot): string => `${name} ${file}:${line}`;

/** A long path is not spelled twice: the file's name is enough, if just one heading has it. */
function shortPathOf(path: string, files: readonly SourceFile[]): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const [only, another] = files.filter((file) => `/${file.path}`.endsWith(`/${name}`));
  return path.length > MAX_REPEATED_PATH && only?.path === path && !another ? name : path;
}

function renderFlow(steps: readonly FlowStep[], files: readonly SourceFile[]): string {
  const parts = steps.map((step, i) => {
    const spot = renderSpot({ ...step, file: shortPathOf(step.file, files) });
    if (i === 0) return spot;
    return step.reason === undefined ? `→ ${spot}` : `⇢ ${spot} (${step.reason})`;
  });
  return `  ${parts.join(' ')}`;
}

function renderItems(label: string, items: readonly string[], more: number): string {
  if (items.length === 0) return more > 0 && !/^\d/.test(label) ? `${label}: ${more}` : label;
  return `${label}: ${[...items, ...(more > 0 ? [`+${more} more`] : [])].join(', ')}`;
}

function renderList({ label, spots, more }: SpotList): string {
  return renderItems(label, spots.map(renderSpot), more);
}

function renderDependents({ name, lists, tests, moreTests }: Dependents): string {
  const testList =
    tests.length + moreTests > 0 ? [renderItems(tests.length > 0 ? 'Tests' : 'Test files', tests, moreTests)] : [];
  return `Depends on ${name}: ${[...lists.map(renderList), ...testList].join('. ')}`;
}

export function renderAnswer({ notices, map, flows, files, dependents, related }: Answer): string {
  const sections = [
    notices.join('\n'),
    map.join('\n'),
    flows.length > 0 ? ['Flow', ...flows.map((flow) => renderFlow(flow, files))].join('\n') : '',
    ...files.map(renderFile),
    [...dependents.map(renderDependents), ...related.map(renderList)].join('\n'),
  ];
  return sections.filter(Boolean).join('\n\n');
}
