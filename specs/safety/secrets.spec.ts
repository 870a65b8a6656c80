import { planCheck } from '../../harness/baseline/check/check.js';
import { readBaseline } from '../../harness/baseline/format/file.js';
import { stepAlong } from '../../harness/explorer/safe-links.js';
import { linkSecretLiterals } from '../../harness/journey/secret-literals.js';
import { Secrets } from '../../harness/safety/secrets.js';
import { expect, test } from '../support/test.js';

const JWT = ['{"alg":"none"}', '{"sub":"test"}', 'unsigned']
  .map((part) => Buffer.from(part).toString('base64url'))
  .join('.');
const KEY = 'Zk3v9QpLw82nXr5T';
const OLD_FORM = { name: 'order', description: 'Orders.', kind: 'form', autosubmit: true, method: 'GET' };

test('tokens are known by their look or by their field, and then hidden wherever they stand', () => {
  const redact = (record) => new Secrets().redact(record);
  expect(redact({ note: `Use ${JWT}.`, other: `ghp_${'a1B2'.repeat(9)}` })).toEqual({
    note: 'Use <secret>.',
    other: '<secret>',
  });
  expect(redact({ api_key: KEY, link: `/feed/${KEY}`, text: '{"refreshToken":"r-123456"}' })).toEqual({
    api_key: '<secret>',
    link: '/feed/<secret>',
    text: '{"refreshToken":"<secret>"}',
  });
  const plain = {
    key: 'colour-red',
    password: 'required',
    accessToken: 'undefined',
    slug: 'sk-bratislava-old-town-walk',
    id: KEY,
  };
  expect(redact(plain)).toEqual(plain);
});

test("a token in a person's step becomes a link to a variable", () => {
  const steps = [
    { call: 'connect', input: { apiKey: KEY, id: 'a1b2c3d4e5f6', headers: [`Bearer ${JWT}`] } },
    { call: 'connect', input: { apiKey: `${KEY}2`, accessToken: '${env.OWN}', secret: '${made.secret}' } },
    { fill: { Password: 'hunter-22', Age: 7 } },
    { goto: `/invite?token=${KEY}&page=2` },
  ];
  const link = (name) => `\${env.WEBMCP_SECRET_SHOP_${name}}`;
  const { journeys, variables } = linkSecretLiterals([{ name: 'a', path: `?api_key=${KEY}`, steps }], 'shop');
  expect(journeys[0].path).toBe(`?api_key=${link('API_KEY')}`);
  expect(journeys[0].steps).toEqual([
    {
      call: 'connect',
      input: { apiKey: link('API_KEY'), id: 'a1b2c3d4e5f6', headers: [`Bearer ${link('HEADERS')}`] },
    },
    { call: 'connect', input: { ...steps[1].input, apiKey: link('API_KEY_2') } },
    { fill: { Password: link('PASSWORD'), Age: 7 } },
    { goto: `/invite?token=${link('API_KEY')}&page=2` },
  ]);
  expect(Object.values(variables)).toEqual([KEY, JWT, `${KEY}2`, 'hunter-22']);
});

test('a link that the explorer follows is stored without its tokens', () => {
  expect(
    stepAlong({ path: `/orders?page=2&bypass=${KEY}%2B#/list?token=abc-123`, name: 'Orders' }).follow,
  ).toBe('/orders?page=2&bypass=*#/list?token=*');
});

test('a format 1 baseline is read without its tokens, and its form that wrote needs --allow write', ({
  folder,
}) => {
  const did = {
    outcome: 'ok',
    value: { user: 'ada', accessToken: KEY },
    writes: [{ method: 'POST', path: '/orders' }],
  };
  folder.write({
    'old.json': JSON.stringify({
      version: 1,
      tools: { order: OLD_FORM },
      journeys: [
        { name: 'explorer 1', tools: ['order'], steps: [{ call: 'order', input: {}, by: 'explorer', did }] },
      ],
    }),
  });
  const baseline = readBaseline(folder.file('old.json'));
  expect(baseline.journeys[0].steps[0].did.value).toEqual({ user: 'ada', accessToken: '<secret>' });
  expect(() => planCheck(baseline, {})).toThrow('need --allow write');
});
