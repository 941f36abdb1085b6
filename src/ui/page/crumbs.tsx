import { Fragment, type VNode } from 'preact';
import { linkTo } from './address.ts';

interface CrumbsProps {
  path: string;
  isFile: boolean;
  line?: number;
  /** Whether the map shows tests and docs too. */
  showsAll?: boolean;
}

/** A path whose every part is a link. */
export function Crumbs({ path, isFile, line, showsAll = false }: CrumbsProps): VNode {
  const parts = path.split('/').filter(Boolean);
  const linkOf = (index: number): string =>
    isFile && index === parts.length - 1
      ? linkTo('file', { path, line })
      : linkTo('map', { path: parts.slice(0, index + 1).join('/'), all: Number(showsAll) });
  return (
    <span class="crumbs">
      {parts.map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <span class="separator">/</span>}
          <a href={linkOf(index)}>{part}</a>
        </Fragment>
      ))}
    </span>
  );
}
