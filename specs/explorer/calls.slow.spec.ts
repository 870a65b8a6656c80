import { exploreTarget } from '../../harness/explorer/survey.js';
import { withSession } from '../../harness/session/session.js';
import { expect, pageWith, test } from '../support/test.js';
import { linksTo, routerWith } from './support.js';

const exploring = ({ url }, settings) => withSession(url, { allow: 'all', ...settings }, exploreTarget);
const READS = 'annotations: { readOnlyHint: true }';
const taking = (properties, required = Object.keys(properties)) =>
  `inputSchema: ${JSON.stringify({ type: 'object', properties, required })}`;
const inputsOf = ({ calls }, name) => calls.filter(({ tool }) => tool === name).map(({ input }) => input);
const text = { type: 'string' };

test('it waits for real ids, also where only a description asks for one, and takes numbers from what it saw', async ({
  serve,
}) => {
  const end = { ...text, description: 'ID of a boat' };
  const html = pageWith(`
    const boats = [410, 520, 630, 740, 850].map((price) => ({ id: 'boat' + price, price }));
    tool('getDistance', ({ source, target }) => source + ' to ' + target, { ${READS}, ${taking({ source: end, target: end })} });
    tool('findCheap', ({ maxPrice }) => boats.filter(({ price }) => price <= maxPrice).length, { ${READS}, ${taking({ maxPrice: { type: 'number' } })} });
    tool('listBoats', () => boats, { ${READS} });
    tool('getPanels', ({ ids }) => ids, { ${READS}, ${taking({ ids: { type: 'array', items: text, description: "Examples: 'tide', 'wind'" } })} });`);
  const exploration = await exploring(await serve({ '/': html }));
  expect(inputsOf(exploration, 'getDistance')[0]).toEqual({ source: 'boat410', target: 'boat520' });
  expect(inputsOf(exploration, 'findCheap')[0]).toEqual({ maxPrice: 630 });
  expect(inputsOf(exploration, 'getPanels').slice(0, 2)).toEqual([
    { ids: ['tide'] },
    { ids: ['tide', 'wind'] },
  ]);
});

test('it goes back to a tool when another page shows its values, and says what made no difference or mostly failed', async ({
  serve,
}) => {
  const site = await serve({
    '/': pageWith(
      `tool('getCrew', ({ ship }) => ship === 'Otter' ? 'Ada' : 'Error: unknown', { ${READS}, ${taking({ ship: text })} });
      tool('getWeather', () => 'Sunny', { ${READS}, ${taking({ region: text })} });
      tool('getDeck', ({ deck }) => deck === 'a' ? 'Open' : 'Error: broken', { ${READS}, ${taking({ deck: { enum: 'a b c d'.split(' ') } })} });`,
      linksTo('/fleet'),
    ),
    '/fleet': pageWith(`tool('listShips', () => [{ name: 'Otter' }], { ${READS} })`),
  });
  const exploration = await exploring(site);
  expect(inputsOf(exploration, 'getCrew')).toContainEqual({ ship: 'Otter' });
  expect(exploration.unexercised).toEqual([
    { tool: 'getWeather', reason: expect.stringContaining('no input changed') },
  ]);
  expect(exploration.doubts).toEqual([{ tool: 'getDeck', reason: 'it failed in 3 of 4 calls' }]);
});

test('it reads after each write, and updates single fields after all of them', async ({ serve }) => {
  const html = pageWith(`
    const profile = {};
    tool('getProfile', () => profile, { ${READS} });
    tool('updateProfile', (input) => Object.assign(profile, input) && 'Saved', { ${taking({ email: text, city: text }, [])} });`);
  const { journeys, unexercised, doubts } = await exploring(await serve({ '/': html }));
  const steps = journeys[0].journey.steps.map(({ call, input }) =>
    call === 'getProfile' ? 'read' : Object.keys(input).join(),
  );
  const updates = ['email,city', 'email', 'city', 'city'];
  expect(steps).toEqual(['read', ...updates.flatMap((fields) => [fields, 'read'])]);
  expect([...unexercised, ...doubts]).toEqual([]);
});

test('it fills the cart in one view, and checks out in another that offers the tool only then', async ({
  serve,
}) => {
  const html = routerWith({
    '/': "offer('getHours', () => '9 to 5')",
    '/cart': "if (window.cart) offer('checkout', () => 'Ordered')",
    '/gift': "offer('wrapGift', () => window.cart ? 'Wrapped' : 'Error: nothing to wrap')",
    '/shop': "offer('addToCart', () => (window.cart = 'Added'))",
  });
  const { journeys, unexercised } = await exploring(await serve({ '/': html }));
  expect(unexercised).toEqual([]);
  const { name, steps } = journeys.at(-1).journey;
  expect(name).toBe('explorer /gift after addToCart');
  expect(steps.map((step) => step.follow ?? step.call)).toEqual([
    '/shop',
    'addToCart',
    '/gift',
    'wrapGift',
    '/cart',
    'checkout',
  ]);
});

test('a small budget gives every tool a call before it gives any a second', async ({ serve }) => {
  const names = ['getA', 'getB', 'getC', 'getD'];
  const schema = taking({ option: { enum: 'a b c d e f g h'.split(' ') } });
  const html = pageWith(
    names.map((name) => `tool('${name}', ({ option }) => option, { ${READS}, ${schema} });`).join(''),
  );
  const { calls } = await exploring(await serve({ '/': html }), { budget: 4 });
  expect(calls.map(({ tool }) => tool)).toEqual(names);
});
