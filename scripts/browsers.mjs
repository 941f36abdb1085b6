import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
// Playwright 1.66 opens every tab with a command, emulation.setMediaFeaturesOverride, that Firefox 157 still lacks.
import { firefox } from 'playwright-for-firefox';

/** Without these, Chromium itself calls other hosts when it starts. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The program that an environment variable names, or else the first of these on the PATH. */
function programOf(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!program) throw new Error(`${names[0]} is not on the PATH. Install it, or set ${variable} to its program.`);
  return program;
}

/** The system's Chromium, without a window. */
export function launchChromium() {
  const executablePath = programOf('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: QUIET });
}

/** The system's Firefox, without a window. This channel speaks WebDriver BiDi, so it needs no patched build. */
export function launchFirefox(preferences) {
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: programOf('FIREFOX', ['firefox', 'firefox-esr']),
    // The page is served at an address, so Firefox has no host to look up.
    firefoxUserPrefs: { 'network.dns.disabled': true, ...preferences },
  });
}
