import { extensionOf, nameOf, nameSet } from './paths.ts';
import { isSecretPath } from './secrets.ts';
import { translationAt } from './translations.ts';

/** Never a project's own source, wherever they are and whether or not git tracks them. */
const FOREIGN_FOLDERS = nameSet(
  '.git .hg .svn .jj .clew .clew-notes .codegraph .idea .vs __MACOSX',
  'node_modules bower_components jspm_packages .yarn .pnpm-store site-packages .venv .eggs Pods .terraform',
  '__pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints htmlcov .nyc_output',
  '.next .nuxt .output .svelte-kit .angular .turbo .parcel-cache .docusaurus .vercel .wrangler .dart_tool',
  '.gradle DerivedData CMakeFiles',
);
/** What a virtual environment, a build tree or a downloaded crate holds, whatever it is called. */
const FOREIGN_MARKERS = nameSet('pyvenv.cfg conda-meta CACHEDIR.TAG CMakeCache.txt .cargo-checksum.json');
/** What a package manager leaves in a `vendor` folder that it fills. */
const VENDOR_MARKERS = nameSet('modules.txt autoload.php');

const OUTPUT_FOLDERS = nameSet('dist build _build .build out target coverage');
const BUILD_MANIFESTS = nameSet(
  'package.json Cargo.toml pom.xml build.gradle build.gradle.kts pyproject.toml setup.py CMakeLists.txt Package.swift',
);

const UNSEARCHABLE_EXTENSIONS = nameSet(
  'png jpg jpeg gif bmp ico icns webp avif heic tif tiff psd ai eps svg svgz xcf pbm pgm ppm',
  'mp3 mp4 m4a m4v wav ogg oga flac aac opus webm mov avi mkv ttf otf ttc woff woff2 eot glb gltf fbx stl blend',
  'pdf doc docx xls xlsx ppt pptx odt ods odp epub',
  'zip tar gz tgz bz2 xz lzma zst br 7z rar jar war aar apk ipa whl egg gem nupkg deb rpm dmg iso img',
  'exe dll so dylib a lib o obj ko rlib pdb class dex pyc pyo pyd wasm node bin swp swo',
  'db sqlite sqlite3 mdb dbf shp shx parquet avro orc arrow feather npy npz pkl pickle h5 hdf5 geojson topojson',
  'onnx pt pth ckpt safetensors gguf tflite pcap har log tsbuildinfo',
  'lock lockb lockfile',
  'mo strings stringsdict xcstrings qm',
);
const UNSEARCHABLE_NAMES = nameSet(
  'package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json package.resolved go.sum go.work.sum',
  '.terraform.lock.hcl .pnp.cjs .pnp.loader.mjs .ds_store .git',
);
const MINIFIED_OR_SOURCE_MAP = /\.min\.\w+$|-min\.(?:js|css)$|\.(?:[cm]?[jt]s|css)\.map$/;

const MESSAGE_FORMATS = nameSet('json json5 yaml yml properties ftl resx xml');
const LOCALE = String.raw`[a-z]{2,3}(?:[-_][A-Za-z0-9]{2,4}){1,2}|[a-z]{2}`;
/** What lies among translations, and is none that Clew reads, is their bookkeeping or a table of locales. */
const TRANSLATION = new RegExp(
  [
    String.raw`(?:^|/)(?:_?locales?|i18n|l10n|translations?)/(?!(?:.*/)?(?:package|[jt]sconfig[^/]*)\.json$|(?:.*/)?pom\.xml$)`,
    String.raw`(?:^|/)(?:langs?|languages|messages)/(?:${LOCALE})[./]`,
    String.raw`(?:^|/)[Mm]essages_(?:${LOCALE})\.properties$`,
    String.raw`\.(?:${LOCALE})\.resx$`,
    String.raw`/values-[^/]+/strings\.xml$`,
  ].join('|'),
);

/** Whether a file is left out by its path alone. */
export function isExcludedFile(path: string): boolean {
  const name = nameOf(path).toLowerCase();
  const extension = extensionOf(name);
  return (
    UNSEARCHABLE_EXTENSIONS.has(extension) ||
    UNSEARCHABLE_NAMES.has(name) ||
    MINIFIED_OR_SOURCE_MAP.test(name) ||
    (MESSAGE_FORMATS.has(extension) && TRANSLATION.test(path) && !translationAt(path)) ||
    isSecretPath(path)
  );
}

/** Whether a folder is left out by its path alone. */
export function isExcludedFolder(path: string): boolean {
  const name = nameOf(path);
  return (
    FOREIGN_FOLDERS.has(name) ||
    name.endsWith('.egg-info') ||
    /(?:^|\/)(?:vendor\/bundle|Carthage\/(?:Build|Checkouts))$/.test(path) ||
    isSecretPath(`${path}/`)
  );
}

/** What is known of a folder besides its path. */
export interface FolderEvidence {
  contents: readonly string[];
  siblings: readonly string[];
  /** Whether git tracks anything in it. */
  isTracked: boolean;
}

/** A name such as `build` is as often source as output, so it counts only where a build tool would write it. */
function isBuildOutput(path: string, { contents, siblings, isTracked }: FolderEvidence): boolean {
  const name = nameOf(path);
  if (name === 'dist' && siblings.includes('package.json')) return true;
  if (isTracked) return false;
  if (name === 'bin' || name === 'obj') return siblings.some((sibling) => /\.(?:cs|fs|vb)proj$/.test(sibling));
  if (!OUTPUT_FOLDERS.has(name)) return false;
  const isSourcePackage = contents.some((entry) => entry === '__init__.py' || entry.endsWith('.go'));
  return !isSourcePackage && (path === name || siblings.some((sibling) => BUILD_MANIFESTS.has(sibling)));
}

/** Whether a tool filled this folder with dependencies or build output. */
export function isToolFolder(path: string, evidence: FolderEvidence): boolean {
  const { contents } = evidence;
  if (contents.some((entry) => FOREIGN_MARKERS.has(entry))) return true;
  if (nameOf(path) === 'vendor' && contents.some((entry) => VENDOR_MARKERS.has(entry))) return true;
  return isBuildOutput(path, evidence);
}
