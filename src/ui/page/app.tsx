import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Address, lineIn, linkTo, type PageName, useAddress } from './address.ts';
import { ApplicationPage } from './application/application-page.tsx';
import { ChangePage } from './application/change-page.tsx';
import { AnswerPage } from './code/answer-page.tsx';
import { FilePage } from './code/file-page.tsx';
import { NotesPage } from './code/notes-page.tsx';
import { SymbolPage } from './code/symbol-page.tsx';
import { MapPage } from './map/map-page.tsx';
import { MemoryPage } from './memory/memory-page.tsx';
import { QuestionBox } from './question-box.tsx';
import { Problem } from './screen.tsx';
import { type Theme, ThemeButton, useTheme } from './theme.tsx';
import { useView } from './use-view.ts';

const TABS: readonly [PageName, string][] = [
  ['map', 'Map'],
  ['app', 'Application'],
  ['change', 'Change'],
  ['notes', 'Notes'],
  ['memory', 'Memory'],
];

function pageAt({ page, parameters }: Address, projectName: string, theme: Theme): VNode {
  const { path = '', key = '', q = '', all, step, mark, since, status } = parameters;
  switch (page) {
    case 'map':
      return <MapPage path={path} showsAll={all !== undefined} projectName={projectName} />;
    case 'file':
      return <FilePage path={path} line={lineIn(parameters)} mark={mark} />;
    case 'symbol':
      return <SymbolPage symbolKey={key} line={lineIn(parameters)} mark={mark} />;
    case 'ask':
      return <AnswerPage query={q} step={Number(step)} />;
    case 'app':
      return <ApplicationPage parameters={parameters} />;
    case 'change':
      return <ChangePage since={since} />;
    case 'notes':
      return <NotesPage status={status} />;
    case 'memory':
      return <MemoryPage parameters={parameters} theme={theme} />;
    default:
      return <Problem message="There is no such page. Go to the map, or ask a question." />;
  }
}

export function App(): VNode {
  const address = useAddress();
  const [theme, chooseTheme] = useTheme();
  const projectName = useView('project', {}).data?.name ?? '';
  const main = useRef<HTMLElement>(null);
  const { page, parameters } = address;
  // The link that was followed is about to go, and the keyboard would start again from the top.
  useLayoutEffect(
    () => main.current?.focus(),
    [page, parameters['path'], parameters['key'], page === 'ask' && parameters['q']],
  );
  return (
    <>
      <header class="bar">
        <a class="brand" href={linkTo('map')}>
          <img src="/icon.svg" alt="" width="26" height="26" />
          <strong>Clew</strong>
          <span>{projectName}</span>
        </a>
        <QuestionBox address={address} />
        <nav aria-label="Pages">
          {TABS.map(([name, label]) => (
            <a key={name} href={linkTo(name)} aria-current={page === name ? 'page' : undefined}>
              {label}
            </a>
          ))}
          <ThemeButton theme={theme} onChoose={chooseTheme} />
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        {pageAt(address, projectName, theme)}
      </main>
    </>
  );
}
