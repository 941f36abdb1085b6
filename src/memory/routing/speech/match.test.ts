import { expect, test } from 'vitest';
import { hear } from './match.ts';
import { compactKeyOf } from './words.ts';

const MACHINES = new Set(['desktop', 'laptop', 'buildbox']);

function name(projectId, text, kind = 'title', machine = 'desktop') {
  return { projectId, key: compactKeyOf(text), text, kind, machine };
}

const NAMES = [
  ...['Rivvl', 'Portfolio', 'Café-API', 'api', 'auth', '订单服务', 'next.js', 'Build Tools', 'File Server'].map(
    (title) => name(title, title),
  ),
  name('Rivvl', 'the app', 'confirmed'),
  name('Portfolio', 'gallery', 'hint'),
];

/** The projects, with a question mark if they would be asked about; or the unmatched slot in brackets. */
function heard(utterance, names = NAMES) {
  const { match, unmatched } = hear(utterance, names, MACHINES);
  if (!match) return unmatched ? `[${unmatched.spoken}]` : '';
  return match.names.map(({ projectId }) => projectId).join() + (match.isCertain ? '' : '?');
}

test.each([
  ['Open cafe api.', 'Café-API'],
  ['open ＲＩＶＶＬ', 'Rivvl'],
  ['Open port folio', 'Portfolio'],
  ['打开订单服务', '订单服务'],
  ['Open the app', 'Rivvl'],
  ['Open gallery', 'Portfolio?'],
  ['Open Zivil', 'Rivvl?'],
  ['Open Rebel', 'Rivvl?'],
  ['Open Portfolia', 'Portfolio?'],
  ['切换到订单服物', '订单服务?'],
  ['Open Javis', '[Javis]'],
  ['Open Pottery', '[Pottery]'],
  ['Open app', '[app]'],
  ['查看支付服务', '[支付服务]'],
  ['Open galery', '[galery]'],
])('names are equal, alike or neither: %s', (utterance, expected) => {
  expect(heard(utterance)).toBe(expected);
});

test.each([
  ['fix auth', ''],
  ['Rivvl', ''],
  ['Deploy Rivvl', 'Rivvl'],
  ['I want to fix auth', ''],
  ['In Rivvl fix auth', 'Rivvl'],
  ['In Javis fix auth', '[Javis]'],
  ['在订单服务里修复登录', '订单服务'],
  ['Fix the login in Rivvl', 'Rivvl'],
  ['Add a test to Portfolio', 'Portfolio'],
  ['Check out Portfolio and deploy Rivvl', 'Portfolio'],
  ['Open Build Tools', 'Build Tools'],
  ['Open next.js. Look at Rivvl.', 'next.js'],
  ['Open Javis, then open Rivvl', '[Javis]'],
  ['Fix it for Monday, then open Rivvl', 'Rivvl'],
  ['Wait for Monday; write to Tuesday', '[Tuesday]'],
  ['打开支付服务然后打开订单服务', '[支付服务]'],
  ['Compare Portfolio with Rivvl', 'Portfolio,Rivvl'],
  ['Review branch auth', ''],
  ['Review the auth PR, then go to Rivvl', 'Rivvl'],
  ['Review PR 12 of Rivvl', 'Rivvl'],
  ['Open File Server', 'File Server'],
  ['Open Rivvl on the desktop', 'Rivvl'],
  ['Open Rivvl on build-box', '[Rivvl]'],
  ['Open Rivvl on Monday', 'Rivvl'],
])('a project is looked for after a cue or a verb: %s', (utterance, expected) => {
  expect(heard(utterance)).toBe(expected);
});

test('the longest window wins, and a title outranks an alias', () => {
  const names = [name('short', 'shop'), name('long', 'shop admin'), name('other', 'shop', 'confirmed')];
  expect(heard('Open shop admin', names)).toBe('long');
  expect(heard('Open shop', names)).toBe('short');
});

test('projects about as likely as the best are offered with it, and others are not', () => {
  const names = ['Billing', 'Billings', 'Building', 'Bill'].map((title) => name(title, title));
  expect(heard('Open Billinge', names)).toBe('Billing,Billings?');
  expect(hear('Open the old Billinge now', names, MACHINES).match?.heard).toBe('Billinge');
});
