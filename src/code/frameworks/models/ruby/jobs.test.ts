import { expect, test } from 'vitest';
import { crossingsOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

test.each([
  ['Tidy.perform_later(1)', ['job Tidy.perform']],
  ['Tidy.set(wait: 1).perform_later', ['job Tidy.perform']],
  ['Sweep.perform_in(5, 1)', ['job Sweep.perform']],
  ['Sidekiq::Client.push("class" => Sweep)', ['job Sweep.perform']],
  ['unknown.perform_later', []],
  ['[ENV["PORT"], ENV.fetch("HOST", 1), other["USER"]]', ['reads HOST', 'reads PORT']],
])('%s', async (code, expected) => {
  const graph = await indexed({
    '.env.example': 'PORT=1\nHOST=a\nUSER=b\n',
    'tidy.rb': 'class Tidy < ActiveJob::Base; def perform; end; end',
    'sweep.rb': 'class Sweep; include Sidekiq::Job; def perform; end; end',
    'a.rb': `def f = ${code}`,
  });
  expect(crossingsOf(graph, 'f')).toEqual(expected);
});
