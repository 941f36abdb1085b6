/**
 * Replaces the one place where `pattern` occurs in a dependency's code. An update may remove or repeat it, and the
 * build must then stop rather than ship what nobody meant.
 */
export function replaceOnce(code, pattern, replacement, owner) {
  const pieces = code.split(pattern);
  if (pieces.length === 2) return pieces.join(replacement);
  throw new Error(
    `${owner} has ${JSON.stringify(pattern)} ${pieces.length - 1} times, and the build rewrites it once. See whether the rewrite is still needed.`,
  );
}
