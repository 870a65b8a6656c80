// With default settings, no run may leave a baseline that guards less than the one before it.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, pageWith, test } from '../support/test.js';

const PAGE = pageWith(`const READS = { annotations: { readOnlyHint: true } };
  tool('getPrice', () => fetch('/price').then((answer) => answer.json()), READS);
  tool('getName', () => fetch('/name').then((answer) => answer.json()), READS);
  tool('rename', () => fetch('/name', { method: 'POST' }).then((answer) => answer.json()));`);

const json =
  (value, status = 200) =>
  (_, response) =>
    response.writeHead(status).end(JSON.stringify(value));

const shopTest = test.extend({
  shop: async ({ serve, folder }, use) => {
    const site = await serve({ '/': PAGE, '/price': json({ price: 49 }), '/name': json({ name: 'Mug' }) });
    const file = folder.file('webmcp.baseline.json');
    await use({ ...site, file, text: () => readFileSync(file, 'utf8') });
  },
});

shopTest('an outage is named and never stored', async ({ shop, cli, folder }) => {
  await cli(['record', shop.url]);
  const good = shop.text();
  let requests = 0;
  shop.routes['/price'] = (...pair) => (requests++ === 0 ? json({ price: 49 }) : json({}, 503))(...pair);
  const recorded = await cli(['record', shop.url]);
  expect([recorded.code, shop.text()]).toEqual([2, good]);
  expect(recorded.stderr).toMatch(/GET \/price answered HTTP 503 in a call of getPrice.*"deny"/);

  shop.routes['/price'] = json({ price: 'Slow down' }, 429);
  const { json: checked } = await cli(['check', shop.url, '--json']);
  expect(checked.changes).toMatchObject([{ gateway: 'GET /price answered HTTP 429' }]);
  expect([(await cli(['accept', '--all'])).code, shop.text()]).toEqual([1, good]);
  expect([(await cli(['check', shop.url, '--update'])).code, shop.text()]).toEqual([1, good]);

  folder.write({ 'webmcp.config.yaml': 'deny: [getPrice]' });
  expect((await cli(['record', shop.url])).code).toBe(0);
});

shopTest('a recording in which every call is turned away is refused', async ({ shop, cli }) => {
  for (const path of ['/price', '/name']) shop.routes[path] = json({ message: 'Who are you?' }, 401);
  const { code, stderr } = await cli(['record', shop.url]);
  expect([code, existsSync(shop.file)]).toEqual([2, false]);
  expect(stderr).toMatch(/every call was turned away.*HTTP 401/);
});

shopTest(
  'neither a lower level, an edit during an update nor two accepts at once lose anything',
  async ({ shop, cli }) => {
    const write = ['--allow', 'write'];
    await cli(['record', shop.url, ...write]);
    const good = shop.text();
    const lower = await cli(['record', shop.url]);
    expect([lower.code, shop.text()]).toEqual([2, good]);
    expect(lower.stderr).toContain('--allow write');

    const edit = good.replace('Runs getPrice.', 'Edited.');
    shop.routes['/price'] = (...pair) => {
      writeFileSync(shop.file, edit);
      json({ price: 49 })(...pair);
    };
    expect([(await cli(['check', shop.url, '--update', ...write])).code, shop.text()]).toEqual([2, edit]);

    writeFileSync(shop.file, good);
    shop.routes['/price'] = json({ price: 50 });
    shop.routes['/'] = PAGE.replace("'Runs ' + name", "(name === 'getName' ? 'Tells ' : 'Runs ') + name");
    const { changes } = (await cli(['check', shop.url, '--json', ...write])).json;
    expect(changes).toHaveLength(2);
    await Promise.all(changes.map(({ id }) => cli(['accept', id])));
    expect(shop.text()).toBe(good.replaceAll('49', '50').replace('Runs getName', 'Tells getName'));
  },
);
