import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test, vi } from 'vitest';
import { CLI, initialised, isolatedEnvironment } from '../../test/support/clew-command.ts';
import { scratchTree } from '../../test/support/scratch-tree.ts';
import { decodeText } from './decode-text.ts';

const TEXTS = ['x = 1\r\n', 'const 价格 = "é😀";\n'];
const PROSE = `${'这是关于订单和税费的很长的说明文字'.repeat(3)}\n`.repeat(5);
const CODE = 'export function totalOf(order) {\n  return order.lines.reduce((sum, line) => sum + line.price, 0);\n}\n';

/** As in most source, nearly all of it is English. */
const sourceWith = (comments: string[], between = 30) =>
  comments.map((comment) => `${CODE.repeat(between)}// ${comment}\n`).join('');

test.each(['utf-8', 'utf-16le', 'utf-16be'])('reads %s with or without a byte order mark', (encoding) => {
  const onGuess = vi.fn();
  for (const text of [...TEXTS, sourceWith(['上下上下', 'Привет'])]) {
    expect(decodeText(iconv.encode(text, encoding), onGuess)).toBe(text);
    expect(decodeText(iconv.encode(`\ufeff${text}`, encoding), onGuess)).toBe(text);
  }
  expect(decodeText(iconv.encode(`\ufeff${PROSE}`, encoding), onGuess)).toBe(PROSE);
  expect(onGuess).not.toHaveBeenCalled();
});

test.each([
  ['gbk', ['计算订单总价，包含税费', '获取user的id']],
  ['big5', ['計算訂單總價，包含稅金', '取得使用者的資料']],
  ['shift_jis', ['在庫を確認する', '表の合計を返す']],
  ['euc-jp', ['在庫を確認する', '表の合計を返す']],
  ['euc-kr', ['주문의 합계를 계산한다', '사용자 정보를 가져온다']],
  ['windows-1250', ['Oblicza łączną wartość zamówienia', 'Zwraca błąd, jeśli koszyk jest pusty']],
  ['windows-1251', ['Считает сумму заказа', 'Возвращает ошибку']],
  ['windows-1252', ['Réservé à l’équipe de facturation', 'Le total dépasse 5 €']],
  ['windows-1252', ['Die Größe der Bestellung', 'Geändert von Müller']],
  ['windows-1252', ['Copyright © 2004 José García']],
  ['windows-1252', ['don’t “quote” me']],
])('reads a source file in %s: %j', (encoding, comments) => {
  const onGuess = vi.fn();
  for (const text of [sourceWith(comments), sourceWith(comments, 3000).replaceAll('\n', '\r\n')]) {
    expect(decodeText(iconv.encode(text, encoding), onGuess) === text).toBe(true);
  }
  expect(onGuess).toHaveBeenCalledTimes(2);
});

test.each([
  ['windows-1251', 'id;label;name\na;C;Иван Петров\n'],
  ['windows-1252', 'id,label,name\na,C,José\nb,C,François\n'],
  ['gbk', 'id,label,name\na,C,张伟\nb,C,北京市\n'],
  ['shift_jis', 'id,label,name\na,C,山田太郎\nb,C,佐藤さくら\n'],
  ['windows-1251', '#!/usr/bin/python\n# -*- coding: cp1251 -*-\n# я\n'],
])('reads a short file in %s: %j', (encoding, text) => {
  expect(decodeText(iconv.encode(text, encoding))).toBe(text);
});

test('valid UTF-8 is never misread, however short, and whatever it declares', () => {
  const isKept = (text: string) => /^\ufeff|\0/.test(text) || decodeText(Buffer.from(text)) === text;
  const examples: [string][] = [['é'], ['# coding: latin-1\n# café'], ['+AGE- ~{ab~}']];
  fc.assert(fc.property(fc.string({ unit: 'binary', maxLength: 6 }), isKept), { seed: 1, numRuns: 2000, examples });
});

test.each(['a\0', 'a.ts\0b.ts\0', 'x = "é\0价格"\n', sourceWith(['"\0"', '"a\0"', '"\0\0"'])])(
  'NULs do not make UTF-8 into UTF-16 (%#)',
  (text) => expect(decodeText(Buffer.from(text))).toBe(text),
);

test('any bytes give a text', () => {
  const givesText = (bytes) => typeof decodeText(Buffer.from(bytes)) === 'string';
  fc.assert(fc.property(fc.uint8Array({ maxLength: 40, size: 'max' }), givesText), { seed: 1, numRuns: 500 });
});

test('a command loads the detector only for a file that is not UTF-8', () => {
  const report = 'process.on("exit", () => console.log(Object.keys(require.cache).join()))';
  const probe = `${scratchTree({ 'probe.cjs': report })}/probe.cjs`;
  const loadedFor = (encoding: string) => {
    const cwd = initialised(scratchTree({ 'a.ts': iconv.encode(`// 计算订单总价\n${CODE}`, encoding) }));
    const args = ['--require', probe, CLI, 'explore', 'totalOf'];
    return execFileSync(process.execPath, args, { cwd, env: isolatedEnvironment(), encoding: 'utf8' });
  };
  expect(loadedFor('utf-8')).not.toContain('decode-detected');
  expect(loadedFor('gbk')).toContain('decode-detected');
});
