import type { Model } from './model.ts';

/** The models of each family of languages, which are loaded when a project has such a file. */
export const MODELS_BY_FAMILY: Readonly<Record<string, () => Promise<{ models: readonly Model[] }>>> = {
  c: () => import('./models/c/index.ts'),
  csharp: () => import('./models/csharp/index.ts'),
  data: () => import('./models/data/index.ts'),
  go: () => import('./models/go/index.ts'),
  javascript: () => import('./models/javascript/index.ts'),
  jvm: () => import('./models/jvm/index.ts'),
  markup: () => import('./models/markup/index.ts'),
  php: () => import('./models/php/index.ts'),
  python: () => import('./models/python/index.ts'),
  ruby: () => import('./models/ruby/index.ts'),
  rust: () => import('./models/rust/index.ts'),
  swift: () => import('./models/swift/index.ts'),
};
