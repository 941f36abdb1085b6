import type { Linker } from '../../../linker/linker.ts';
import { joinPath } from '../../../linker/project-paths.ts';

/** An implementation says more than its declaration file. */
const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.vue', '.d.ts'];
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const EXPLICIT_EXTENSION = /\.([cm]?[jt]sx?|vue|svelte|html|json|css|scss|svg|png)$/;
const SOURCES_OF_OUTPUT: Readonly<Record<string, readonly string[]>> = {
  '.js': ['.ts', '.tsx'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts'],
  '.cjs': ['.cts'],
};
const OUTPUT_FOLDER = /^(dist|build|lib|out|esm?|cjs|umd|types|dev|prod)$/;

function withExtension({ paths }: Linker, stem: string, extensions: readonly string[]): string | undefined {
  const extension = extensions.find((candidate) => paths.has(stem + candidate));
  return extension === undefined ? undefined : stem + extension;
}

/** The file that a path means, which may lack its extension, bear that of its compiled form, or name a folder. */
export function sourceAt(linker: Linker, path: string, isFolder = false): string | undefined {
  if (!isFolder) {
    const extension = EXPLICIT_EXTENSION.exec(path)?.[0];
    const stem = extension ? path.slice(0, -extension.length) : path;
    const exact = extension && withExtension(linker, stem, [...(SOURCES_OF_OUTPUT[extension] ?? []), extension]);
    const file = exact || withExtension(linker, path, EXTENSIONS);
    if (file) return file;
    if (extension === '.js') return withExtension(linker, stem, ['.jsx', '.d.ts']);
  }
  return withExtension(linker, joinPath(path, 'index'), EXTENSIONS);
}

/** The source of a package's entry point, which usually names a file that its build writes. */
export function sourceOfEntry(linker: Linker, folder: string, entry: string): string | undefined {
  const segments = joinPath(entry.replace(SCRIPT_EXTENSION, '')).split('/');
  for (let skipped = 1; skipped < segments.length && OUTPUT_FOLDER.test(segments[skipped - 1]!); skipped++) {
    const source = sourceAt(linker, joinPath(folder, 'src', ...segments.slice(skipped)));
    if (source) return source;
  }
  const unbuilt = segments.slice(
    Math.max(
      0,
      segments.findIndex((segment) => !OUTPUT_FOLDER.test(segment)),
    ),
  );
  return sourceAt(linker, joinPath(folder, entry)) ?? sourceAt(linker, joinPath(folder, ...unbuilt));
}
