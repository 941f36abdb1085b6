const UNKNOWN_FLAG = '--no-such-flag';
/** No help shows these, so each is tried. */
const HIDDEN_FLAGS = {
  init: ['-y', '--yes', '-i', '--index'],
  index: ['-f', '--force'],
  'graph backup': ['--routing'],
  'graph restore': ['--routing'],
  uninit: ['-y', '--yes', '-f', '--force'],
};

function flagLines(subject, help) {
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)(?: ([<[])\S+)?/gm)].flatMap(([, short, long, bracket]) => {
    const values = { '<': [' VALUE'], '[': ['', ' VALUE'] }[bracket] ?? [''];
    return values.flatMap((value) => [
      `${subject} takes ${long}${value}`,
      ...(short ? [`${subject} takes ${short}${value} for ${long}`] : []),
    ]);
  });
}

/** By their places, since their names are no part of a command line. */
function argumentLines(subject, help) {
  const usage = help.split('\n')[0].replace(/\[(?:options|command)\]/g, '');
  return (usage.match(/[<[]\S+/g) ?? []).flatMap((argument, at) => [
    `${subject} takes argument ${at + 1}`,
    ...(argument.includes('...') ? [`${subject} takes argument ${at + 1} many times`] : []),
    ...(argument.startsWith('<') ? [`${subject} requires argument ${at + 1}`] : []),
  ]);
}

/** An unknown flag keeps the command from running, and a missing or an earlier unknown one is reported before it. */
async function unlistedLines({ run }, subject, words) {
  const [, required] = /required option '(?:-\w, )?(--[\w-]+)/.exec(await run([...words, UNKNOWN_FLAG])) ?? [];
  const lines = required ? [`${subject} requires ${required}`] : [];
  for (const flag of HIDDEN_FLAGS[words.join(' ')] ?? []) {
    if ((await run([...words, flag, UNKNOWN_FLAG])).includes(UNKNOWN_FLAG)) lines.push(`${subject} takes ${flag}`);
  }
  return lines;
}

export async function commandLines(build, words = []) {
  const subject = ['command', 'clew', ...words].join(' ');
  const help = await build.run([...words, '--help']);
  const lines = [subject, ...argumentLines(subject, help), ...flagLines(subject, help)];
  const [, listing] = help.split('\nCommands:\n');
  if (listing === undefined) return [...lines, ...(await unlistedLines(build, subject, words))];
  for (const [, name] of listing.matchAll(/^ {2}(?!help\b)([a-z][\w-]*)/gm)) {
    lines.push(...(await commandLines(build, [...words, name])));
  }
  return lines;
}
