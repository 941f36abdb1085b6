// Requests as people say them, among projects with awkward titles. The expected outcomes are model-labelled.
import { expect, test } from 'vitest';
import { hear } from './match.ts';
import { compactKeyOf } from './words.ts';

const TITLES = `Rivvl, Portfolio, flask, api, app, docs, test, billing-service, user-service, PhotoVault, Search and Rescue,
  Not Found, 订单服务`;
const NAMES = TITLES.split(/,\s+/).map((text) => ({
  projectId: text,
  key: compactKeyOf(text),
  text,
  kind: 'title' as const,
  machine: 'desktop',
}));

/** A title if it is opened, titles with a question mark if they are asked about, an unknown name in brackets, or a dash. */
function outcome(utterance: string): string {
  const { match, unmatched } = hear(utterance, NAMES, new Set(['desktop', 'laptop']));
  if (!match) return unmatched ? `[${unmatched.spoken}]` : '-';
  return (
    match.names.map(({ projectId }) => projectId).join(', ') + (match.isCertain && match.names.length === 1 ? '' : '?')
  );
}

function cases(table: string): string[][] {
  return table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +=> /));
}

test.each(
  cases(`
  Don't open flask, open Rivvl => Rivvl
  don't open flask open Rivvl => Rivvl
  Do not open flask. => -
  Please don’t touch flask, work on Rivvl => Rivvl
  Never deploy Rivvl on Fridays => -
  I don't want to work on flask today => -
  Let's not look at flask but at Rivvl => Rivvl
  Open Rivvl, not flask => Rivvl
  open Rivvl not flask => Rivvl
  Not flask, Rivvl => Rivvl
  Instead of flask, open Rivvl => Rivvl
  Open Rivvl instead of flask => Rivvl
  Rather than flask let's go to Portfolio => Portfolio
  Open anything but flask => -
  Don't open flask or Portfolio => -
  Don't open flask or review Portfolio => -
  No need to open flask => -
  Stop working on flask and switch to Rivvl => Rivvl
  Close flask and open Rivvl => Rivvl
  I'm done with flask, deploy Rivvl => Rivvl
  Fix the login in Rivvl without touching flask => Rivvl
  Deploy Rivvl and don't restart flask => Rivvl
  The bug isn't in flask, it's in Rivvl => Rivvl
  The tests don't pass in Rivvl => Rivvl
  Login is not working in Portfolio => Portfolio
  Don't forget to deploy Rivvl => Rivvl
  Why don't you open Rivvl? => Rivvl
  Open Not Found => Not Found
  We won't work on flask today, open Rivvl => Rivvl
  Open neither flask nor Rivvl => -
  Leave flask alone and fix Rivvl => Rivvl
  Switch from flask to Rivvl => Rivvl
  Close the ticket in Rivvl => Rivvl
  Skip the tests and deploy Rivvl => Rivvl
  Forget flask => flask?
  不打开flask => -
  不要打开flask，打开Rivvl => Rivvl
  别打开flask => -
  先别部署订单服务 => -
  不是flask，是Rivvl => Rivvl
  打开Rivvl而不是flask => Rivvl
`),
)('what is negated names nothing: %s', (utterance, expected) => {
  expect(outcome(utterance)).toBe(expected);
});

test.each(
  cases(`
  Add a test for the api in Rivvl => Rivvl
  Add a test for the api in Zivil => Rivvl?
  Add a test for the api in Javis => api?
  In Rivvl, add a test for the api => Rivvl
  Open the docs for Rivvl => Rivvl
  Look at the api of Portfolio => Portfolio
  Open the Rivvl docs => Rivvl
  Review Rivvl's api => Rivvl
  Write docs for flask => flask
  Run the app in Portfolio => Portfolio
  Deploy Rivvl to test => Rivvl
  Upgrade flask in Rivvl => Rivvl
  Upgrade flask in Javis => flask?
  Add support for flask in Portfolio => Portfolio
  Look at how flask is used in Rivvl => Rivvl
  Open api and upgrade flask => api
  Open Rivvl and fix the api => Rivvl
  Add a flask example to the docs repo => docs
  Open Rivvl, then open Portfolio => Rivvl
  Run the test, then open Rivvl => Rivvl
  Open flask, no wait, Rivvl => Rivvl
  open flask I mean Rivvl => Rivvl
  Open Javis, sorry, Rivvl => Rivvl
  Go to Portfolio. Actually, open the api => api
  Open Rivvl and Portfolio => Rivvl, Portfolio?
  Open Rivvl or flask => Rivvl, flask?
  Compare api and app => api, app?
  Compare Rivvl with Portfolia => Rivvl, Portfolio?
  Open flask in Rivvl => flask, Rivvl?
  Copy the config from flask to Rivvl => flask, Rivvl?
  Deploy Rivvl and Portfolio => Rivvl, Portfolio?
  Open the api docs => api, docs?
  Rivvl: add a test for the api => Rivvl
  Rivvl's api is down => Rivvl?
  Rivvl needs a test for flask => Rivvl, flask?
  Open Search and Rescue => Search and Rescue
  在Rivvl里给api加一个测试 => Rivvl
  打开Rivvl的docs => Rivvl
  打开Rivvl和Portfolio => Rivvl, Portfolio?
  打开flask，不对，打开Rivvl => Rivvl
`),
)('of two projects, one is singled out or both are offered: %s', (utterance, expected) => {
  expect(outcome(utterance)).toBe(expected);
});

test.each(
  cases(`
  Deploy Rivvl => Rivvl
  can you redeploy rivvl please => Rivvl
  Fix Portfolio => Portfolio
  Spin up Rivvl => Rivvl
  Pull up PhotoVault for me => PhotoVault
  Test Rivvl => Rivvl
  I need to benchmark flask => flask
  Tell me about Portfolio => Portfolio
  Lint billing service => billing-service
  Deploy Rivvl on desktop => Rivvl
  Deploy Rivvl on laptop => -
  Deploy Zivil => Rivvl?
  Deploy Javis => -
  Add flask support => flask?
  Rivvl is slow => -
  部署订单服务 => 订单服务
  帮我重启一下Rivvl => Rivvl
  给Portfolio添加登录功能 => Portfolio
`),
)('a title may follow any verb: %s', (utterance, expected) => {
  expect(outcome(utterance)).toBe(expected);
});

test.each(
  cases(`
  Open api => api
  open the app => app
  Switch to test => test
  Open api in VS Code => api
  Deploy api => api
  Fix the crash in app => app
  Update the docs project => docs
  Deploy the app => app?
  Fix a typo in the docs => docs?
  Add a test for the api => api?
  Build docs => docs?
  Write a test => -
  Update the docs => -
  Run the tests => -
  fix api => -
  I want to test the login => -
  Open payments-api => [payments-api]
  Look at src/api/index.ts => [src/api/index.ts]
  Open flask-admin => flask?
`),
)('a title that may be a mere word is not opened on a guess: %s', (utterance, expected) => {
  expect(outcome(utterance)).toBe(expected);
});

test.each(
  cases(`
  Open billing => billing-service?
  Deploy billing => billing-service?
  Fix the rounding in billing => billing-service?
  Open the billing repo => billing-service?
  Go to vault => PhotoVault?
  Open the service => billing-service, user-service?
  Open bill => [bill]
  打开订单 => 订单服务?
  打开支付服务 => [支付服务]
`),
)('a whole word of a title is offered: %s', (utterance, expected) => {
  expect(outcome(utterance)).toBe(expected);
});
