/** A bug report, as people file it: a title, then a template that they filled in more or less. */

const COMMENT = /<!--[\s\S]*?-->/g;
const LINK = /https?:\/\/\S+/g;
const TEMPLATE_LINE =
  /^\W*(?:description|summary|describe the \w+|(?:steps|code|how)[ /\w]{0,12} to reproduce|to reproduce|(?:expected|actual|current|observed) (?:behaviou?r|results?|outputs?|outcome)|what (?:happened|did you expect.*)|environment|versions?|additional (?:context|information)|screenshots?|operating system|system (?:details|information)|bug (?:report|summary|description)|traceback \(most recent call last\)|is your feature request.*|describe (?:the solution|alternatives).*)\W*$/i;
const TICKED_BOX = /^\s*[-*] \[[ x]\]/i;
/** A line of a list of installed packages. */
const VERSION_LINE = /^\W*[\w .()/-]{1,40}?\s*(?:[:=]+|\s)\s*v?(?:\d+\.\d+[\w.+-]*|None)\s*$/;

/** The text without what any report has, whatever it is about. */
export function withoutBoilerplate(text: string): string {
  const lines = text.replaceAll(COMMENT, '').split('\n');
  const isTelling = (line: string): boolean =>
    line.length > 200 || !(TEMPLATE_LINE.test(line) || TICKED_BOX.test(line) || VERSION_LINE.test(line));
  // A link to a line of the code names its file.
  const kept = lines.filter((line, i) => i === 0 || isTelling(line)).join('\n');
  return kept.replaceAll(LINK, (link) => /\/blob\/[^/]+\/(\S+)/.exec(link)?.[1] ?? ' ');
}
