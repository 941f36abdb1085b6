import { expect, test } from 'vitest';
import { scratchProject } from '../../../../test/support/scratch-project.ts';
import { explore } from '../explore.ts';
import { renderAnswer } from '../render.ts';

const PAGE = { 'templates/pay.html': '<h1>Pay</h1>\n{% trans "pay.failed" %}\n' };
const GERMAN = 'Die Zahlung über 12 Euro ist fehlgeschlagen.';

function ask(query, files) {
  const project = scratchProject({ ...PAGE, ...files });
  return project.read((graph) => renderAnswer(explore(graph, query, { characters: 6000, files: 6 })));
}

test('a text with its values filled in leads to its key and to where that is used', async () => {
  const reply = await ask('The payment of 12 euros has failed', {
    'messages.properties': 'pay.done=The payment is done\npay.failed=The payment of {0} euros has failed.\n',
  });
  expect(reply).toContain('2\tpay.failed=The payment');
  expect(reply).toContain('2\t{% trans "pay.failed" %}');
});

test.each([
  ['locales/LL.json', '{\n "ship": {\n  "failed": "No"\n },\n "pay": {\n  "failed": "TEXT"\n }\n}', '{{sum}}'],
  [
    'config/locales/LL.yml',
    'LL:\n  ship:\n    failed: No\n  pay:\n    failed:\n      one: No\n      other: TEXT\n',
    '%{sum}',
  ],
  ['lang/LL/pay.php', "<?php\nreturn [\n    'failed' => 'TEXT',\n];", ':sum'],
  ['locale/LL/LC_MESSAGES/a.po', 'msgid "other"\nmsgstr "No"\n\nmsgid "pay.failed"\nmsgstr "TEXT"\n', '%(sum)s'],
  ['Texts.LL.resx', '<root>\n  <data name="pay.failed">\n    <value>TEXT</value>\n  </data>\n</root>', '{0}'],
  ['messages_LL.properties', 'pay.failed=TEXT\n', '{0}'],
])('so does its translation in %s, which is not indexed', async (path, content, placeholder) => {
  const fileOf = (locale, text) => [path.replace('LL', locale), content.replace('LL', locale).replace('TEXT', text)];
  const german = GERMAN.replace('12', placeholder).replace('ü', path.endsWith('properties') ? '\\u00fc' : 'ü');
  const reply = await ask(GERMAN, Object.fromEntries([fileOf('en', 'It failed'), fileOf('de', german)]));
  expect(reply).toMatch(new RegExp(`^${path.replace('LL', 'de')}:\\d translates the message pay.failed.`));
  expect(reply).toContain('2\t{% trans "pay.failed" %}');
});

test('a locale that is ignored is not read', async () => {
  const reply = await ask(GERMAN, {
    '.clewignore': 'locales/de.json\n',
    'locales/en.json': '{\n"pay.failed": "It failed"\n}',
    'locales/de.json': `{\n"pay.failed": "${GERMAN}"\n}`,
  });
  expect(reply).not.toContain('pay.failed');
});
