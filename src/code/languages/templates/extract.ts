import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { extractGoTemplate } from './go-template.ts';
import { extractHandlebars } from './handlebars.ts';
import { extractJinja } from './jinja.ts';
import { extractThymeleaf } from './thymeleaf.ts';

/** A larger page was written by a program. */
const MAX_LENGTH = 500_000;
const JINJA_NAME = /\.(?:jinja2?|j2|twig|njk|nunjucks|liquid|tera|djhtml)$/i;
const JINJA_TAG = /\{%[-~+]?\s*\w/;
const GO_NAME = /\.(?:gohtml|gotmpl|gotpl)$/i;
const GO_ACTION =
  /\{\{-?\s*(?:\.[A-Za-z\s}]|\$[\w.]+\s*:=|end\s*-?\}\}|(?:define|template|block)\s+"|\/\*|\w+ (?:"[^"\n]*" )?\$?\.\w)/;
const HANDLEBARS_NAME = /\.(?:hbs|handlebars|mustache)$/i;
const HANDLEBARS_BLOCK = /\{\{~?[#>]/;
const THYMELEAF_ATTRIBUTE = /\s(?:th:|data-th-|layout:)[a-z-]+\s*=/;

/** The same extensions serve for every template language, so the text tells which it is. Plain HTML has no code to tell by. */
export function extractTemplate(path: string, text: string, facts: FactsBuilder): void {
  if (text.length > MAX_LENGTH) return;
  let extract = extractJinja;
  if (GO_NAME.test(path)) extract = extractGoTemplate;
  else if (HANDLEBARS_NAME.test(path)) extract = extractHandlebars;
  else if (JINJA_NAME.test(path) || JINJA_TAG.test(text)) extract = extractJinja;
  else if (THYMELEAF_ATTRIBUTE.test(text)) extract = extractThymeleaf;
  else if (GO_ACTION.test(text) || /\.tmpl$/i.test(path)) extract = extractGoTemplate;
  else if (HANDLEBARS_BLOCK.test(text)) extract = extractHandlebars;
  extract(path, text, facts);
}
