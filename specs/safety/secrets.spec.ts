import { planCheck } from '../../harness/baseline/check/plan.js';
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

test('a format 2 baseline is read without the secrets that its release did not know', ({ folder }) => {
  const did = { outcome: 'ok', value: { passphrase: KEY } };
  const journeys = [
    { name: 'a', tools: [], steps: [{ call: 'getSettings', input: {}, by: 'explorer', did }] },
  ];
  folder.write({ 'old.json': JSON.stringify({ version: 2, tools: {}, journeys }) });
  expect(readBaseline(folder.file('old.json')).journeys[0].steps[0].did.value).toEqual({
    passphrase: '<secret>',
  });
});

// Keys are put together here, so that no scanner takes this file for a leak.
const pem = (kind, body) => `-----BEGIN ${kind}-----\n${body}\n-----END ${kind}-----`;
const BODY = 'MC4CAQAwBQYDK2VwBCIEIE5vdEFSZWFsS2V5';

test('secrets of other shapes are hidden, and what stands beside them is kept', () => {
  const beside = {
    id: 'key_1a2b3c4d5e6f',
    user: 'svc_shop01',
    region: 'eu-west-1',
    made: '2031-05-14T10:00:00Z',
  };
  const shapes = (hide) => [
    { passphrase: hide('correct horse battery staple'), password: hide('plum river lamp stone') },
    { apiKeys: [hide(KEY), hide('hunter2hunter')], tokens: [hide('k9Fh2Lq8Zx4Vb7Nm')] },
    { apiKeys: [{ ...beside, value: hide(KEY) }] },
    { credentials: { ...beside, smtp: { phrase: hide('Summer2031!') } } },
    { text: JSON.stringify({ credentials: { ...beside, value: hide('p@ss!Word9') } }) },
    { variables: [{ name: 'DB_PASSWORD', value: hide('Summer2031!') }], pass: hide('hunter22') },
    {
      database: `postgres://app:${hide('Wd83k@Pq1Zr7v')}@db.internal/app`,
      cache: `redis://:${hide(KEY)}@cache`,
    },
    { database: `postgres://${hide('postgres:postgres')}@localhost/shop`, engine: 'postgres' },
    { database: `Server=db;Uid=app;Pwd=${hide('p@ss!Word9')};Pooling=true` },
    { log: `Sent Bearer ${hide(KEY)}.`, curl: `curl -H "Authorization: Basic ${hide('YWRhOnNlY3JldA==')}"` },
    { note: `Deploy with ${hide(pem('PRIVATE KEY', BODY))} today` },
    { note: hide(pem('RSA PRIVATE KEY', `Proc-Type: 4,ENCRYPTED\n\n${BODY}`)) },
    { env: `PRIVATE_KEY="${hide(pem('PRIVATE KEY', BODY))}"`, ca: '-----BEGIN CERTIFICATE-----' },
    { clipped: `${hide(pem('OPENSSH PRIVATE KEY', BODY).slice(0, 64))}…` },
    ...['npm_', 'glpat-', 'xoxb-1234-', 'shpat_', 'lin_api_', 'whsec_'].map((start) => ({
      note: `Use ${hide(start + 'a1B2'.repeat(9))} here`,
    })),
  ];
  const redacted = shapes((secret) => secret).map((record) => new Secrets().redact(record));
  expect(redacted).toEqual(shapes(() => '<secret>'));
});

test('ordinary data near a word for a secret stays, since what is hidden is not compared', () => {
  for (const record of [
    {
      passwordMinLength: 8,
      password: { rule: 'min-length-12', hint: 'Use 12 characters', changed: '2031-05-14' },
    },
    {
      password: 'must have eight characters',
      passphrase: 'Enter your passphrase',
      secret: 'a pinch of salt',
    },
    { credentials: 'include', options: { credentials: 'same-origin' } },
    {
      credentials: 'MD, PhD',
      staff: { credentials: ['ISO27001', 'AWS-SAA-C03', { school: 'Universität Köln' }] },
    },
    {
      credentials: {
        email: 'ada1815@example.com',
        docs: 'https://example.com/v2/oauth2',
        state: 'NEEDS_2FA',
      },
    },
    { secrets: ['DB_PASSWORD', 'deploy-key-2'], keys: ['user:1:profile', 'ArrowLeft'], tokens: ['#ff00aa'] },
    { plan: 'Basic membership', help: 'Bearer authentication', pass: 'season-2031', pwd: '/home/ada/v2' },
    { example: 'postgres://user:password@host/db', link: 'https://example.com:8443/@ada' },
    { publicKey: pem('PUBLIC KEY', 'Tm90IGEga2V5'), help: 'It starts with -----BEGIN PRIVATE KEY-----.' },
    { slug: 'xoxo-valentine-card-2031', place: 'SG.Orchard.01' },
    { tools: { resetPassword: { page: 'step2of3' } } },
  ])
    expect.soft(new Secrets().redact(record)).toEqual(record);
});

test('a nested secret and a connection string in a step become links', () => {
  const input = { credentials: { value: 'Summer2031!' }, url: 'mysql://app:Wd83kPq1@db/app' };
  const { journeys } = linkSecretLiterals(
    [{ name: 'a', path: '', steps: [{ call: 'connect', input }] }],
    'db',
  );
  expect(journeys[0].steps[0].input).toEqual({
    credentials: { value: '${env.WEBMCP_SECRET_DB_VALUE}' },
    url: 'mysql://app:${env.WEBMCP_SECRET_DB_URL}@db/app',
  });
});

test("a password's hash is hidden, by its field's name or by its form", () => {
  const bcrypt = '$2b$10$N9qo8uLOickgx2ZMRZoMye.IjZAgcfl7p92ldGxad68LJZdL17lhW';
  const state = {
    password_hash: 'c0ffee',
    commitHash: 'decade',
    dump: `INSERT INTO users VALUES(1,'${bcrypt}');`,
  };
  expect(new Secrets().redact(state)).toEqual({
    password_hash: '<secret>',
    commitHash: 'decade',
    dump: "INSERT INTO users VALUES(1,'<secret>');",
  });
});
