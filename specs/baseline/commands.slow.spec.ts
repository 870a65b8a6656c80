import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, pageWith, test } from '../support/test.js';

const page = ({ price = 5, description = 'Gives the price.', more = '' } = {}) =>
  pageWith(
    `tool('price', () => { out.textContent = 'Price: ${price}'; return { price: ${price} }; }, { description: ${JSON.stringify(description)}, annotations: { readOnlyHint: true } }); ${more}`,
    '<p id="out"></p>',
  );
const BUY = "tool('buy', async () => { await fetch('/buy', { method: 'POST' }); return 'Bought'; });";
const baselineIn = (folder) => readFileSync(folder.file('webmcp.baseline.json'), 'utf8');

test('record, check, a red check with its command, and update', async ({ cli, folder }) => {
  folder.write({ 'my site/index.html': page() });
  expect(await cli(['record', 'my site'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Recorded 1 tool and 1 call'),
  });
  expect((await cli(['check', 'my site', '--json'])).json).toMatchObject({
    ok: true,
    changes: [],
    runtime: 'native',
  });

  folder.write({ 'my site/index.html': page({ price: 6 }) });
  const red = await cli(['check', 'my site', '--json']);
  expect(red).toMatchObject({ code: 1, json: { ok: false } });
  expect(red.json.changes).toMatchObject([
    {
      kind: 'result-changed',
      severity: 'breaking',
      tool: 'price',
      path: 'price',
      before: 5,
      after: 6,
      reproduce: "npx webmcp-harness check 'my site' --only 'explorer 1'",
    },
  ]);
  expect((await cli(['check', 'my site', '--only', 'explorer 1'])).code).toBe(1);

  expect(await cli(['check', 'my site', '--update'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Updated webmcp.baseline.json'),
  });
  expect(baselineIn(folder)).toContain('"price": 6');
});

test('compare needs no file, --fail-on is milder, and the HTML report shows the broken call', async ({
  cli,
  folder,
  page: browser,
}) => {
  folder.write({
    'old/index.html': page(),
    'reworded/index.html': page({ description: '<img src=x>Tells the price.' }),
    'broken/index.html': page({ price: 6 }),
  });
  expect(await cli(['compare', 'old', 'reworded', '--json'])).toMatchObject({
    code: 1,
    json: { changes: [{ severity: 'risky' }] },
  });
  expect((await cli(['compare', 'old', 'reworded', '--fail-on', 'breaking', '--no-explore'])).code).toBe(0);
  expect((await cli(['compare', 'old', 'broken', '--html', 'report.html'])).code).toBe(1);
  expect(existsSync(folder.file('webmcp.baseline.json'))).toBe(false);

  await browser.goto(pathToFileURL(folder.file('report.html')).href);
  await expect(browser.locator('figcaption')).toHaveText([
    'Old build, after the call',
    'New build, after the call',
  ]);
  expect(
    await browser.locator('img').evaluateAll((images) => images.map((image) => image.naturalWidth)),
  ).toEqual([1280, 1280]);
});

test('check calls nothing until it is given the level that the baseline needs', async ({ cli, serve }) => {
  const site = await serve({ '/': page({ more: BUY }), '/buy': '' });
  expect((await cli(['record', site.url, '--allow', 'write'])).code).toBe(0);
  site.requests.length = 0;

  expect(await cli(['check', site.url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--allow write'),
  });
  expect(await cli(['check', site.url, '--update', '--allow', 'read'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('would lose'),
  });
  expect(site.requests).toEqual([]);
  expect(await cli(['check', site.url, '--allow', 'read', '--json'])).toMatchObject({
    code: 0,
    json: { journeys: [{ status: 'skipped', reason: 'cut at step 2: buy needs --allow write', calls: 1 }] },
  });
  expect(site.requests.map(({ url }) => url)).not.toContain('/buy');
});

test('having checked nothing is never exit 0', async ({ cli, serve, folder }) => {
  const site = await serve({ '/': pageWith(BUY), '/buy': '' });
  expect(await cli(['record', site.url])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('buy: needs --allow write'),
  });
  expect(existsSync(folder.file('webmcp.baseline.json'))).toBe(false);
  await cli(['record', site.url, '--allow', 'write']);
  expect(await cli(['check', site.url, '--allow', 'read'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nothing was checked'),
  });
});

test('a site that has lost its tools or its page is exit 1, a dead one exit 2, and neither costs the baseline', async ({
  cli,
  serve,
  folder,
}) => {
  const site = await serve({ '/': page() });
  await cli(['record', site.url]);
  const recorded = baselineIn(folder);
  const check = (...flags) => cli(['check', site.url, '--json', '--timeout', '500', ...flags]);

  site.routes['/'] = '<h1>Shop</h1>';
  expect(await check()).toMatchObject({
    code: 1,
    json: { changes: [{ kind: 'tool-removed', tool: 'price' }] },
  });
  expect((await check('--update')).code).toBe(2);
  delete site.routes['/'];
  expect(await check()).toMatchObject({ code: 1, json: { changes: [{ kind: 'start-page-error' }] } });
  site.close();
  expect(await check()).toMatchObject({
    code: 2,
    json: { ok: false, error: { message: expect.stringContaining('Cannot reach') } },
  });
  expect(baselineIn(folder)).toBe(recorded);
});
