import { basename } from 'node:path';

const EXPORT_GETTER =
  /^Object\.defineProperty\(exports, "([\w$]+)", \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
const PLAIN_EXPORT = /^Object\.defineProperty\(exports, "([\w$]+)", \{ enumerable: true, value: /gm;
const CONSTANT = /^(?:(?:const|(?:async )?function\*?) ([\w$]+)|var ([\w$]+) = class\b)/gm;
const IMPORT = /^const (require_[\w$]+) = require\("\.\/(.+)"\);$/gm;
const IMPORTED_NAME = /(?<![\w$])(require_[\w$]+)\.([\w$]+)/g;

function withoutGetters(code) {
  const constants = new Set([...code.matchAll(CONSTANT)].map(([, name, className]) => name ?? className));
  return code.replace(EXPORT_GETTER, (getter, name, local) =>
    constants.has(local) ? `Object.defineProperty(exports, "${name}", { enumerable: true, value: ${local} });` : getter,
  );
}

/** `constantsOf` gives the names that can be read from a chunk as soon as it has been required. */
function withLocalImports(code, constantsOf) {
  const imports = new Map(
    [...code.matchAll(IMPORT)].map(([, holder, file]) => [holder, { constants: constantsOf(file), used: new Set() }]),
  );
  const rewritten = code.replace(IMPORTED_NAME, (access, holder, name) => {
    if (!imports.get(holder)?.constants.has(name)) return access;
    imports.get(holder).used.add(name);
    return `${holder}$${name}`;
  });
  return rewritten.replace(IMPORT, (line, holder) =>
    [line, ...[...imports.get(holder).used].map((name) => `const ${holder}$${name} = ${holder}.${name};`)].join(' '),
  );
}

/** The chunk and all that it loads at once. */
function loadedBy(chunk, bundle) {
  const loaded = new Set([chunk]);
  for (const { imports } of loaded) for (const file of imports) if (bundle[file]) loaded.add(bundle[file]);
  return loaded;
}

/**
 * Chunks export through getters, and look an import up at each use, which doubles the cost of a call between them.
 * What never changes needs neither.
 */
export const plainExports = {
  name: 'plain-exports',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const exporting = new Map(
      chunks.map((chunk) => {
        const code = withoutGetters(chunk.code);
        const constants = new Set([...code.matchAll(PLAIN_EXPORT)].map(([, name]) => name));
        return [basename(chunk.fileName), { code, constants, loaded: loadedBy(chunk, bundle) }];
      }),
    );
    let isRewritten = false;
    for (const chunk of chunks) {
      const { code } = exporting.get(basename(chunk.fileName));
      chunk.code = withLocalImports(code, (file) => {
        const { constants, loaded } = exporting.get(file);
        // Within a cycle, a chunk may not have run yet when it is required.
        return loaded.has(chunk) ? new Set() : constants;
      });
      isRewritten ||= chunk.code !== code;
    }
    if (!isRewritten) throw new Error('The bundler no longer writes its chunks as scripts/plain-exports.mjs expects.');
  },
};
