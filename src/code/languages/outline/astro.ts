import type { Extractor } from '../language.ts';
import { svelte } from '../svelte/language.ts';

const FRONT_MATTER = /^(?:(\s*)---([^]*?\n)---)?/;

/** With its front matter in a `script` element, and JSX allowed in its expressions, a component reads as Svelte's do. */
export async function loadExtractor(): Promise<Extractor> {
  const extractSvelte = await svelte.loadExtractor();
  return (path, text, facts) =>
    extractSvelte(path, text.replace(FRONT_MATTER, '$1<script lang="tsx">$2</script>'), facts);
}
