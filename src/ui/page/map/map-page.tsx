import type { VNode } from 'preact';
import { counted, figure } from '../../../base/counts.ts';
import type { Area } from '../../../operations/views/folder.ts';
import { goTo, linkTo } from '../address.ts';
import { MentionSection } from '../code/mentions.tsx';
import { NoteSection } from '../code/notes.tsx';
import { Crumbs } from '../crumbs.tsx';
import { Screen } from '../screen.tsx';
import { type Reply, useView } from '../use-view.ts';
import { Treemap } from './treemap.tsx';

const MAX_LANGUAGES = 3;

function factsOf({ files, lines, symbols, languages }: Reply<'folder'>): string {
  const shares = languages
    .map((language) => ({ ...language, percent: Math.round((100 * language.lines) / lines) }))
    .filter(({ percent }) => percent > 0)
    .slice(0, MAX_LANGUAGES)
    .map(({ name, percent }) => `${name} ${percent}%`);
  return [counted(files, 'file'), counted(lines, 'line'), counted(symbols, 'symbol'), ...shares].join(' · ');
}

function Contents({ entries, linkOf }: { entries: readonly Area[]; linkOf: (area: Area) => string }): VNode {
  const inOrder = entries.toSorted((a, b) => Number(b.isFolder) - Number(a.isFolder) || a.name.localeCompare(b.name));
  return (
    <section aria-label="Contents">
      <h2>
        Contents <span class="count">{figure(entries.length)}</span>
      </h2>
      <ul>
        {inOrder.map((entry) => (
          <li key={entry.path}>
            <a class="mention" href={linkOf(entry)}>
              <span
                class="kind"
                data-kind={entry.isFolder ? 'folder' : 'file'}
                data-letter={entry.isFolder ? '/' : '≡'}
              />
              <span class="name">{entry.name}</span>
              <span class="place">{entry.isFolder ? counted(entry.files, 'file') : counted(entry.lines, 'line')}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

interface MapPageProps {
  path: string;
  showsAll: boolean;
  projectName: string;
}

export function MapPage({ path, showsAll, projectName }: MapPageProps): VNode {
  const linkToFolder = (folder: string, all = showsAll): string => linkTo('map', { path: folder, all: Number(all) });
  const linkOf = (area: Area): string =>
    area.isFolder ? linkToFolder(area.path) : linkTo('file', { path: area.path });
  return (
    <Screen loading={useView('folder', { path, all: showsAll })} titleOf={(folder) => folder.path || 'Map'}>
      {(folder) => (
        <>
          <header class="heading">
            <h1>
              <span class="crumbs">
                <a href={linkToFolder('')}>{projectName}</a>
                {folder.path && <span class="separator">/</span>}
                <Crumbs path={folder.path} isFile={false} showsAll={showsAll} />
              </span>
            </h1>
            <span class="facts">{factsOf(folder)}</span>
            {(showsAll || folder.hiddenFiles > 0) && (
              <label class="toggle">
                <input type="checkbox" checked={showsAll} onChange={() => goTo(linkToFolder(path, !showsAll))} />
                Tests, docs and the rest
              </label>
            )}
          </header>
          <div class="columns">
            <aside class="pane side" key={folder.path}>
              <Contents entries={folder.entries} linkOf={linkOf} />
              {folder.central.length > 0 && (
                <MentionSection list={{ label: 'Most used', mentions: folder.central, omitted: 0 }} />
              )}
              {folder.notes.notes.length > 0 && <NoteSection list={folder.notes} />}
            </aside>
            <Treemap areas={folder.areas} showsAll={showsAll} linkOf={linkOf} />
          </div>
        </>
      )}
    </Screen>
  );
}
