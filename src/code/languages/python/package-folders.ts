/** Where a distribution's manifests tell its build backend that the packages lie. */
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf, joinPath } from '../../linker/project-paths.ts';
import { valuesOfManifest } from '../data/toml.ts';

/** A package's dotted name is empty for a folder that holds top-level packages. */
export type PackageFolder = readonly [name: string, folder: string];

/** A pattern of the dotted keys under `tool`, and what a string there says. `key` is the pattern's group. */
const SETTINGS: readonly (readonly [RegExp, (text: string, key: string) => PackageFolder])[] = [
  [/^setuptools\.package-dir\.(.*)$/, (folder, name) => [name, folder]],
  [/^(?:setuptools\.packages\.find\.where|poetry\.packages\.from|pdm\.(?:build\.)?package-dir)$/, (root) => ['', root]],
  [/^(?:maturin\.python-source|uv\.build-backend\.module-root)$/, (root) => ['', root]],
  [
    /^(?:hatch\.build(?:\.targets\.wheel)?|scikit-build\.wheel)\.packages$/,
    (folder) => [fileNameOf(joinPath(folder)), folder],
  ],
  [/^scikit-build\.wheel\.packages\.(.+)$/, (folder, name) => [name, folder]],
  [
    /^hatch\.build(?:\.targets\.wheel)?\.sources(?:\.(.*))?$/,
    (text, from) => (from === undefined ? ['', text] : [text, from]),
  ],
];

function readPyproject(text: string): PackageFolder[] {
  return valuesOfManifest(text).flatMap(([key, value]) =>
    SETTINGS.flatMap(([pattern, meaning]) => {
      const match = key.startsWith('tool.') && pattern.exec(key.slice('tool.'.length));
      return match && typeof value === 'string' ? [meaning(value, match[1]!)] : [];
    }),
  );
}

/** The pairs within the first match of `setting`. */
function pairsIn(text: string, setting: RegExp, pair: RegExp): PackageFolder[] {
  return [...(setting.exec(text)?.[1] ?? '').matchAll(pair)].map(([, name = '', folder = '']) => [name, folder]);
}

export const MANIFESTS: Readonly<Record<string, (text: string) => PackageFolder[]>> = {
  'pyproject.toml': readPyproject,
  'setup.cfg': (text) => pairsIn(text, /^package[_-]dir *[=:](.*(?:\n[ \t].*)*)/m, /([\w.]*) *= *([^\s,]+)/g),
  'setup.py': (text) => pairsIn(text, /\bpackage_dir['"]?\s*[=:]\s*\{([^{}]*)/, /['"]([\w.]*)['"]\s*:\s*['"]([^'"]*)/g),
};

/** What the manifests in a folder declare, with paths for names and the longest first. */
export const packageFoldersIn = cached([], (linker: Linker, folder: string): readonly PackageFolder[] =>
  Object.entries(MANIFESTS)
    .flatMap(([manifest, read]) => read(linker.paths.read(joinPath(folder, manifest)) ?? ''))
    .map(([name, path]) => [joinPath(name.replaceAll('.', '/')), joinPath(folder, path)] as const)
    .toSorted(([a], [b]) => b.length - a.length),
);
