import { explore } from '../../harness/explorer/explorer.js';
import { withSession } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { changesOn, record } from '../baseline/support.js';

const exploring = ({ url }, options) =>
  withSession(url, { timeout: 2000 }, (session) =>
    explore((work) => session.visit({ effects: true }, ({ webmcp }) => work(webmcp)), {
      allow: 'all',
      deny: [],
      ...options,
    }),
  );
const callsOf = ({ calls }) => calls;

test('it gets every tool of the shop to work, with ids from earlier results', async ({ site }) => {
  const { baseline, unexercised } = await withSession((await site('shop')).url, { allow: 'all' }, (session) =>
    record(session, []),
  );
  const steps = baseline.journeys.flatMap((journey) => journey.steps);
  expect(unexercised).toEqual([]);
  expect(steps.filter(({ did }) => did?.outcome !== 'ok')).toMatchObject([
    { call: 'getOrder', did: { outcome: 'refused' } },
    { call: 'checkout', dialog: 'dismiss', did: { outcome: 'refused' } },
  ]);
  // With no reset the journey cleans up after itself, and so keeps its links.
  expect(steps.find(({ call }) => call === 'addToCart').input).toEqual({
    productId: '${searchProducts[0].id}',
  });
  expect(steps.find(({ call, did }) => call === 'getOrder' && did.outcome === 'ok').input).toEqual({
    orderId: '${checkout.orderId}',
  });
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
  expect(short.unexercised).toContainEqual({
    tool: 'checkout',
    reason: 'the budget of calls ran out (--budget)',
  });
});

test('it fills in a form whose fields say only in their descriptions what they take', async ({ serve }) => {
  const site = await serve({
    '/': pageWith(
      "document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve('Opened')); };",
      `<form toolname="openTicket" tooldescription="Open a ticket." toolautosubmit>
        <input name="requester" type="email" required toolparamdescription="The customer's email address.">
        <input name="where" type="url" required toolparamdescription="The URL that failed.">
        <button>Open</button>
      </form>`,
    ),
  });
  expect(callsOf(await exploring(site))[0]).toMatchObject({
    outcome: 'ok',
    input: { requester: 'ada@example.com', where: 'https://example.com/page' },
  });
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

const inputsOf = (exploration, name) =>
  callsOf(exploration)
    .filter(({ tool, outcome }) => tool === name && outcome === 'ok')
    .map(({ input }) => input);
const taking = (properties, required = []) =>
  `inputSchema: ${JSON.stringify({ type: 'object', properties, required })}`;

test('it sends each option, each alternative alone, and what a description quotes', async ({ serve }) => {
  const themes = ['ash', 'bay', 'cove', 'dune', 'elm', 'fern'];
  const text = { type: 'string' };
  const html = pageWith(`
    tool('setTheme', () => 'Set', { ${taking({ theme: { enum: themes } }, ['theme'])} });
    tool('setSize', () => 'Set', { ${taking({ size: { const: 'S' }, people: { const: 2 } })} });
    tool('talk', ({ line }) => 'Said ' + line, { description: 'Say "Who is it?" or "Go on"', ${taking({ line: text }, ['line'])} });`);
  const exploration = await exploring(await serve({ '/': html }));
  expect(inputsOf(exploration, 'setTheme').map(({ theme }) => theme)).toEqual(themes);
  expect(inputsOf(exploration, 'setSize')).toEqual([{ size: 'S', people: 2 }, { size: 'S' }, { people: 2 }]);
  expect(inputsOf(exploration, 'talk')).toEqual([{ line: 'Who is it?' }, { line: 'Go on' }]);
});

test('it takes an id, a day and a time from one row of a timetable', async ({ serve }) => {
  const text = { type: 'string' };
  const html = pageWith(`
    const films = [1, 2, 3].map((n) => ({ filmId: 'f' + n, shows: [{ date: '2031-03-0' + n, time: '0' + n + ':05' }] }));
    tool('listFilms', () => films, { annotations: { readOnlyHint: true } });
    tool('book', ({ filmId, date, time }) => {
      const [show] = films.find((film) => film.filmId === filmId).shows;
      return show.date === date && show.time === time ? 'Booked' : 'Error: no such show';
    }, { ${taking({ filmId: text, date: text, time: text }, ['filmId', 'date', 'time'])} });`);
  const [booked] = inputsOf(await exploring(await serve({ '/': html })), 'book');
  expect(booked).toEqual({ filmId: 'f1', date: '2031-03-01', time: '01:05' });
});

test("it sends a form once on a page, and tries another page's tool of the same name", async ({ serve }) => {
  const site = await serve({
    '/': pageWith(
      `tool('getHelp', () => 'Home'); tool('openShop', () => { location.href = '/shop'; return 'Going'; });
      document.forms[0].onsubmit = (event) => { event.preventDefault(); event.target.hidden = true; event.respondWith(Promise.resolve('Thanks')); };`,
      `<form toolname="rate" tooldescription="Rate us">
        <select name="mark" required><option>good</option><option>poor</option></select><button>Send</button>
      </form>`,
    ),
    '/shop': pageWith("tool('getHelp', () => 'Shop', { description: 'Help with the shop' })"),
  });
  const exploration = await exploring(site);
  expect(inputsOf(exploration, 'rate')).toEqual([{ mark: 'good' }, { mark: 'poor' }]);
  expect(callsOf(exploration).map(({ value }) => value)).toEqual(expect.arrayContaining(['Home', 'Shop']));
});

test("a calendar's past days do not keep it from trying the coming ones", async ({ serve }) => {
  const days = Array.from({ length: 28 }, (_, index) => `2020-02-${String(index + 1).padStart(2, '0')}`);
  const html = pageWith(
    `const isSoon = (date) => date > new Date().toISOString() && Date.parse(date) < Date.now() + 30 * 864e5;
    tool('listSlots', ({ date }) => (isSoon(date) ? ['09:00'] : []), {
      annotations: { readOnlyHint: true },
      inputSchema: { type: 'object', properties: { date: { type: 'string', format: 'date' } }, required: ['date'] },
    });`,
    days.map((day) => `<button data-date="${day}">${day.slice(-2)}</button>`).join(''),
  );
  const { calls } = await exploring(await serve({ '/': html }));
  expect(calls.map(({ value }) => value)).toContainEqual(['09:00']);
});
