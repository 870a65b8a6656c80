import { explore } from '../../dist/journey/explorer.js';
import { withSession } from '../../dist/workflows/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { changesOn, record } from './support.js';

const exploring = ({ url }, options) =>
  withSession(url, { timeout: 2000 }, (session) =>
    explore((walk) => session.visit({ effects: true }, ({ webmcp }) => walk(webmcp)), {
      allow: 'all',
      deny: [],
      ...options,
    }),
  );
const callsOf = ({ walks }) => walks.flatMap(({ calls }) => calls);

test('it gets every tool of the shop to work, with ids from earlier results', async ({ site }) => {
  const { baseline, unexercised } = await withSession((await site('shop')).url, { allow: 'all' }, (session) =>
    record(session, []),
  );
  const steps = baseline.journeys.flatMap((journey) => journey.steps);
  expect(unexercised).toEqual([]);
  expect(steps.filter(({ did }) => did?.outcome !== 'ok')).toEqual([]);
  expect(steps.find(({ call }) => call === 'addToCart').input).toEqual({ productId: 'kettle-1' });
  expect(steps.find(({ call }) => call === 'getOrder').input).toEqual({ orderId: '${checkout.orderId}' });
});

test('it stays within --allow, deny and its budget, and says what that left out', async ({ site }) => {
  const shop = await site('shop');
  const reading = await exploring(shop, { allow: 'read', deny: ['getCart'] });
  expect(new Set(callsOf(reading).map(({ tool }) => tool))).toEqual(
    new Set(['searchProducts', 'getProduct', 'getOrder']),
  );
  expect(Object.fromEntries(reading.unexercised.map(({ tool, reason }) => [tool, reason]))).toEqual({
    addToCart: 'needs --allow write',
    removeFromCart: 'needs --allow write',
    checkout: 'needs --allow all',
    getCart: 'denied in the config',
    getOrder: expect.stringContaining('no call succeeded'),
  });

  const short = await exploring(shop, { budget: 2 });
  expect(callsOf(short)).toHaveLength(2);
  expect(short.unexercised).toContainEqual({ tool: 'checkout', reason: 'the budget ran out' });
});

test("it takes inputs from descriptions and the page, follows navigations, and keeps to the target's origin", async ({
  serve,
}) => {
  const other = await serve({ '/': pageWith("tool('foreign', () => 'ran')") });
  const needs = (name, value, schema = {}) =>
    `(input) => input.${name} === '${value}' ? 'Found' : 'Error: unknown', { inputSchema: { type: 'object', required: ['${name}'], properties: { ${name}: ${JSON.stringify({ type: 'string', ...schema })} } } }`;
  const go = (name, url) => `tool('${name}', () => { location.href = '${url}'; return 'Going'; });`;
  const site = await serve({
    '/': pageWith(
      `tool('getStation', ${needs('code', 'KGX', { description: "A station, e.g. 'KGX'." })});
      tool('getRoom', ${needs('roomId', 'r-9')});
      tool('pay', () => new Promise((resolve) => { ask.hidden = false; ask.onclick = () => resolve('Paid'); }));
      ${go('openLeft', '/left')} ${go('openRight', '/right')} ${go('openPartner', other.url)}`,
      '<div data-room-id="r-9"></div><button id="ask" hidden>Confirm payment</button>',
    ),
    '/left': pageWith("tool('left', () => 'Left')"),
    '/right': pageWith("tool('right', () => 'Right')"),
  });
  const exploration = await exploring(site);
  expect(exploration.unexercised).toEqual([]);
  expect(exploration.tools.map(({ name }) => name).sort()).toEqual([
    'getRoom',
    'getStation',
    'left',
    'openLeft',
    'openPartner',
    'openRight',
    'pay',
    'right',
  ]);
  expect(callsOf(exploration).map(({ tool }) => tool)).not.toContain('foreign');
});

test('alone, it catches the breaking redesign of a form and passes the harmless one', async ({ site }) => {
  const sites = await Promise.all(
    ['original', 'harmless', 'breaking'].map((variant) => site('flights', { variant })),
  );
  const [harmless, breaking] = (await changesOn(sites, [])).map((changes) =>
    changes.filter(({ severity }) => severity === 'breaking'),
  );
  expect(harmless).toEqual([]);
  expect(breaking).toMatchObject([{ tool: 'searchFlights', kind: 'not-seen' }]);
});
