import { extensionOf, nameOf, nameSet, parentOf } from './paths.ts';

/** What a file is for. Answers prefer the product's own code. */
export type Role = 'product' | 'test' | 'example' | 'vendored' | 'generated' | 'docs' | 'config';

const VENDORED_FOLDER = /^(?:_?vendor(?:ed|s)?|third[_-]?party|3rd[_-]?party)$/;
/** Deeper down, these are ordinary names for the product's own modules. */
const TOP_VENDORED_FOLDERS = nameSet('deps external externals extern');
/** Where ASP.NET's tools copy the browser's libraries. */
const CLIENT_LIBRARIES = /(?:^|\/)wwwroot\/lib\//;

const TEST_FOLDER =
  /^(?:tests|__(?:tests?|mocks?|fixtures?|snapshots?)__|test[_-]?(?:data|suite|cases|fixtures)|selftests|e2e|cypress|(?:.+[._-]|unit|integration|ui)tests|(?:unit|integration|e2e)[_-]test|.+\.test)$/;
/** Gradle's source sets, such as `src/jvmTest`, and Xcode's targets, such as `ShopTests`. */
const CAMEL_CASE_TEST_FOLDER = /(?:^|\/)(?:src\/[a-z]\w*Test|[A-Z]\w*Tests)\//;
/** Tests, unless they are the name of a package that ships. */
const LIKELY_TEST_FOLDERS = nameSet('test spec specs testing fixtures mocks mock');
const TEST_SUPPORT_FOLDER = /(?:^|[_-])test(?:ing)?[_-]?(?:utils?|helpers?|support)$/;
const TEST_NAME =
  /[._-](?:tests?|unittest)\.\w+$|\.(?:spec|test-d|cy|e2e|e2e-spec|mocks?|fixtures?)\.\w+$|_spec\.(?:rb|lua)$|_SUITE\.erl$|\.Tests\.ps1$|\.t(?:\.sol)?$|^(?:test_.+\.(?:py|rb|c|cc|cpp|sh)|tests\.(?:py|rs)|conftest\.py|setupTests\.\w+|mock_.+\.go|.+_mock\.go)$|\.(?:bats|snap|phpt)$/;
const TEST_CLASS = /[a-z0-9](?:Tests?|IT)\.(?:java|kt|cs|php|swift|cpp|cc|scala|groovy|m)$/;

const EXAMPLE_FOLDERS = nameSet(
  'example examples _examples sample samples demo demos playground playgrounds tutorial tutorials docs_src',
  'bench benches benchmark benchmarks stories __stories__ .storybook',
);
const EXAMPLE_NAME = /\.(?:stories|story|bench|benchmark|example)\.\w+$|\.ipynb$/;

const DOCS_FOLDERS = nameSet('doc docs documentation dev-docs man');
const DOCS_EXTENSIONS = nameSet('md mdx markdown rst adoc asciidoc txt textile org rdoc pod tex');
const DOCS_NAME =
  /^(?:readme|changelog|changes|history|news|licen[cs]e|copying|notice|authors|contributing)(?:[-_]|$)/i;
const CONFIG_TEXT_NAME = /^(?:cmakelists|requirements.*|constraints.*|robots)\.txt$/i;
const CONFIG_SCRIPT =
  /[.-]conf(?:ig)?\.[cm]?[jt]s$|^\..*rc\.[cm]?js$|\.(?:gradle(?:\.kts)?|sbt|nims|asd)$|^(?:Jenkinsfile|mix\.exs|build\.zig|project\.clj|Setup\.hs|(?:Makefile|Build)\.PL|[._]?g?vimrc)$|^(?:setup|noxfile)\.py$|^Package\.swift$/;
/** Text that Clew doesn't parse, but that is part of what the project does. */
const PRODUCT_TEXT_EXTENSIONS = nameSet(
  'html htm css scss sass less sql graphql gql proto thrift prisma astro erb ejs hbs jinja j2 twig cshtml razor xaml php',
  'scala groovy lua pl pm r ex exs erl hs ml clj zig nim jl m mm fs vb s asm ps1 bat sol glsl wgsl cu tf',
);

const GENERATED_FOLDERS = nameSet('generated __generated__ _generated generated-sources');
const GENERATED_NAME =
  /[._-]generated\.\w+$|\.(?:gen|pb|pb\.gw|g|g\.i|designer)\.\w+$|_pb2(?:_grpc)?\.pyi?$|_(?:grpc_)?pb\.(?:js|d\.ts|ts|rb)$|^zz_generated|_gen\.go$/i;
const HEADER_LENGTH = 2000;
const COMMENT_OR_BLANK = /^\s*(?:$|\/\/|\/\*|\*|#(?!include|define)|<!--|<\?|--|;|"""|''')/;
const GENERATED_NOTICE =
  /@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\bthis (?:file|code|module) (?:is|was|has been) (?:auto-?|automatically |machine[- ])?generated|^\W*(?:auto-?|automatically )generated (?:by|from|file|code)\b/i;
/** In lower case, this is the middle of some other sentence. */
const GENERATED_CREDIT = /^\W*Generated (?:by|from|with) /;

/** Only the comments that open a file count, since a generator has the same words in its strings. */
function hasGeneratedHeader(text: string): boolean {
  const header = text.slice(0, HEADER_LENGTH);
  if (!/generated/i.test(header)) return false;
  let isInBlock = false;
  for (const line of header.split('\n')) {
    if (!isInBlock && !COMMENT_OR_BLANK.test(line)) return false;
    if (GENERATED_NOTICE.test(line) || GENERATED_CREDIT.test(line)) return true;
    isInBlock = (isInBlock || line.includes('/*')) && !line.includes('*/');
  }
  return false;
}

/** The folders that say what a file is for. Those below a JVM source root only spell a package, like `com/example`. */
function tellingFolders(path: string): string[] {
  const folder = parentOf(path).replace(/((?:^|\/)src\/[^/]+\/(?:java|kotlin|scala|groovy))\/.*/, '$1');
  return folder
    .toLowerCase()
    .replace(/(?:^|\/)(?:com|org|net|io)\/example\b.*/, '')
    .split('/');
}

function isTest(path: string, folders: readonly string[]): boolean {
  const name = nameOf(path);
  if (TEST_NAME.test(name) || CAMEL_CASE_TEST_FOLDER.test(path)) return true;
  if (TEST_CLASS.test(name) && !path.includes('src/main/')) return true;
  return folders.some((folder, depth) => {
    if (TEST_FOLDER.test(folder) || TEST_SUPPORT_FOLDER.test(folder)) return true;
    if (depth === 0 && /^tests?[_-]/.test(folder)) return true;
    if (!LIKELY_TEST_FOLDERS.has(folder)) return false;
    if (depth === 0) return true;
    // Python's own tests have names that say so; the rest of a nested `test` is a library for its users' tests.
    if (extensionOf(name) === 'py') return false;
    if (folder === 'spec' || folder === 'specs') return ['rb', 'lua'].includes(extensionOf(name));
    return folder !== 'testing' && folder !== 'mock';
  });
}

function isDocs(name: string): boolean {
  return DOCS_EXTENSIONS.has(extensionOf(name)) ? !CONFIG_TEXT_NAME.test(name) : DOCS_NAME.test(name);
}

/** `isCode` says whether the file is in a language that Clew parses. */
export function roleOf(path: string, text: string, isCode: boolean): Role {
  const name = nameOf(path);
  const folders = tellingFolders(path);
  const topFolder = folders[0] ?? '';
  if (CLIENT_LIBRARIES.test(path)) return 'vendored';
  if (TOP_VENDORED_FOLDERS.has(topFolder) || folders.some((folder) => VENDORED_FOLDER.test(folder))) return 'vendored';
  if (!isCode && isDocs(name) && !folders.some((folder) => TEST_FOLDER.test(folder))) return 'docs';
  if (isTest(path, folders)) return 'test';
  const isGenerated = GENERATED_NAME.test(name) || folders.some((folder) => GENERATED_FOLDERS.has(folder));
  if (isGenerated || hasGeneratedHeader(text)) return 'generated';
  if (EXAMPLE_NAME.test(name) || folders.some((folder) => EXAMPLE_FOLDERS.has(folder))) return 'example';
  if (DOCS_FOLDERS.has(topFolder)) return isCode ? 'example' : 'docs';
  if (isCode) return CONFIG_SCRIPT.test(name) && !folders.includes('src') ? 'config' : 'product';
  return PRODUCT_TEXT_EXTENSIONS.has(extensionOf(name)) ? 'product' : 'config';
}
