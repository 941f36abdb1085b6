const EXPORT_GETTER =
  /^Object\.defineProperty\(exports, "([\w$]+)", \{\s+enumerable: true,\s+get: function\(\) \{\s+return ([\w$]+);\s+\}\s+\}\);$/gm;
const CONSTANT = /^(?:(?:const|(?:async )?function\*?) ([\w$]+)|var ([\w$]+) = class\b)/gm;

function withoutGetters(code) {
  const constants = new Set([...code.matchAll(CONSTANT)].map(([, name, className]) => name ?? className));
  return code.replace(EXPORT_GETTER, (getter, name, local) =>
    constants.has(local) ? `Object.defineProperty(exports, "${name}", { enumerable: true, value: ${local} });` : getter,
  );
}

/** Chunks export through getters, which double the cost of a call between them. What never changes needs none. */
export const plainExports = {
  name: 'plain-exports',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
    const rewritten = chunks.map(({ code }) => withoutGetters(code));
    if (chunks.every(({ code }, at) => code === rewritten[at])) {
      throw new Error('The bundler no longer writes its exports as scripts/plain-exports.mjs expects.');
    }
    chunks.forEach((chunk, at) => (chunk.code = rewritten[at]));
  },
};
