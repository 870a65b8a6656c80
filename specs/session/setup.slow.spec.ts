import { readFileSync } from 'node:fs';
import { install } from '../support/project.js';
import { expect, pageWith, test } from '../support/test.js';

const READ = '{ annotations: { readOnlyHint: true } }';
const json = (answer) => (request, response) =>
  response.setHeader('content-type', 'application/json').end(JSON.stringify(answer(request)));

const routes = () => ({
  '/': pageWith(
    `const get = (path) => fetch(path).then((response) => response.json());
    tool('look', async () => ({
      rates: await get('/api/rates'),
      passedOn: await get('/api/who'),
      amended: await get('/api/amended'),
      order: window.order,
      year: new Date().getFullYear() + ' ' + new Date().getDate() * 1000,
      echo: [document.cookie, localStorage.getItem('pass'), (await get('/api/pass')).pass].join(' '),
    }), ${READ});
    tool('greet', () => { setTimeout(() => (document.querySelector('p').textContent = 'Hello, Ada'), 150); }, ${READ});`,
    '<p></p>',
  ),
  '/api/rates': json(() => ({ error: 'No key.' })),
  '/api/who': json(({ headers }) => ({ isLetIn: headers['x-preview'] === 'open-sesame' })),
  '/api/amended': json(({ headers }) => ({ isLetIn: headers['x-preview'] === 'open-sesame' })),
  '/api/pass': json(({ headers }) => ({ pass: headers['x-pass'] })),
  '/api/seed': '',
});

const noting = (name) => `
  await page.addInitScript(() => (window.order ??= []).push('${name}'));
  await page.request.post(new URL('/api/seed?${name}', target).href, { headers });
  return () => page.request.post(new URL('/api/seed?undo-${name}', target).href);`;

const FILES = {
  'webmcp.config.yaml': `
setup: ./setup.ts
headers: { x-preview: open-sesame }
profiles: { admin: { setup: ./roles/admin.mjs } }`,
  'setup.ts': `import { RATE } from './rate';
    export default async function ({ page, context, target, headers }: any): Promise<unknown> {
      await page.route('**/api/rates', (route: any) => route.fulfill({ json: { rate: RATE } }));
      await page.route('**/api/who', (route: any) => route.continue());
      await page.route('**/api/amended', async (route: any) => route.fulfill({ response: await route.fetch() }));
      await context.addCookies([{ name: 'who', value: 'cookie-of-ada', url: target }]);
      await context.setExtraHTTPHeaders({ 'x-pass': 'header-of-ada' });
      await page.addInitScript(() => localStorage.setItem('pass', 'stored-of-ada-4711-0815'));
      ${noting('config')}
    }`,
  'rate.ts': 'export const RATE: number = 1.0842;',
  'roles/admin.mjs': `export default async ({ page, target, headers }) => { ${noting('profile')} };`,
  'flows/clock.cjs': `module.exports = async ({ page, target, headers }) => {
    await page.clock.setSystemTime(new Date('2019-03-14T12:00:00Z'));
    ${noting('scenario')}
  };`,
  'flows/look.yaml': `
scenarios:
  - name: look
    setup: ./clock.cjs
    steps:
      - { call: look, expect: { value: { order: [config, profile, scenario], year: 2019 14000 } } }
      - call: greet`,
};

const seedsOf = ({ requests }) =>
  requests.filter(({ method }) => method === 'POST').map(({ url }) => url.split('?')[1]);
const ONE_VISIT = ['config', 'profile', 'scenario', 'undo-scenario', 'undo-profile', 'undo-config'];

test('set-ups run in order, stub, set the clock, keep their secrets, and spare the old site', async ({
  serve,
  folder,
  cli,
}) => {
  const [site, old] = [await serve(routes()), await serve(routes())];
  folder.write(FILES);
  const baseline = ['--baseline', 'kept/shop.json'];
  const recorded = await cli([
    'record',
    site.url,
    '--scenarios',
    'flows/look.yaml',
    '--no-explore',
    ...baseline,
  ]);
  expect(recorded, recorded.stderr).toMatchObject({ code: 0 });
  const text = readFileSync(folder.file('kept/shop.json'), 'utf8');
  const [journey] = JSON.parse(text).journeys;
  expect(journey.setup).toBe('../flows/clock.cjs');
  expect(journey.steps[0].did.value).toEqual({
    rates: { rate: 1.0842 },
    passedOn: { isLetIn: true },
    amended: { isLetIn: true },
    order: ['config', 'profile', 'scenario'],
    year: '2019 14000',
    echo: 'who=<secret> <secret> <secret>',
  });
  expect(journey.steps[1].did.seen.signs).toContain('text');

  site.requests.length = 0;
  expect(await cli(['check', site.url, ...baseline])).toMatchObject({ code: 0 });
  expect(seedsOf(site)).toEqual(ONE_VISIT);

  const refused = await cli(['compare', old.url, site.url, '--allow-old', 'read']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('needs --allow-old write') });
  expect(seedsOf(old)).toEqual([]);

  folder.write({ 'flows/clock.cjs': "module.exports = () => {\n  throw new Error('No database.');\n};" });
  const thrown = await cli(['check', site.url, '--json', ...baseline]);
  expect([thrown.code, thrown.json.changes]).toEqual([2, undefined]);
  expect(thrown.stderr).toMatch(/failed: No database\.\n +at .*clock\.cjs:2:/);
  expect(seedsOf(site).slice(-2)).toEqual(['undo-profile', 'undo-config']);
});

test('a set-up that only reads runs on the old site, and one that throws stops any command', async ({
  serve,
  folder,
  cli,
}) => {
  const site = await serve({
    '/': pageWith(
      `tool('look', () => get('/api/rates'), ${READ}); const get = (path) => fetch(path).then((r) => r.json());`,
      `<form toolname="send" tooldescription="Sends a note." toolautosubmit
      onsubmit="event.preventDefault(); event.respondWith(fetch('/api/send?note', { method: 'POST', body: this.note.value }))"
      ><input name="note" required></form>`,
    ),
  });
  folder.write({
    'webmcp.config.yaml': 'setup: ./setup.ts',
    'look.yaml': 'scenarios: [{ name: look, steps: [{ call: look }] }]',
    'setup.ts': `export const readOnly = true;
      export default ({ page }) => page.route('**/api/*', (route) =>
        route.request().method() === 'GET' ? route.fulfill({ json: { rate: 1.08 } }) : route.continue());`,
  });
  const compared = await cli(['compare', site.url, site.url, '--allow-old', 'read']);
  expect(compared).toMatchObject({ code: 0 });
  // The stub answered the read, and the level still blocked the form's write that the route let go.
  expect(compared.stdout).toContain('send: needs --allow-old write');
  expect(site.requests.filter(({ url }) => url.startsWith('/api'))).toEqual([]);

  folder.write({
    'setup.ts': "type Rate = number;\n\nexport default () => {\n  throw new Error('No key.');\n};",
  });
  for (const words of [
    ['audit', site.url],
    ['map', site.url],
    ['run', site.url, 'look.yaml'],
  ]) {
    const { code, stdout, stderr } = await cli(words);
    expect(code, stdout + stderr).toBe(2);
    expect(stdout + stderr).toMatch(/No key\.\n +at .*setup\.ts:4:/);
  }
});

test('set-ups run in Playwright Test', async ({ serve, folder, runner }) => {
  const site = await serve(routes());
  install(folder, 'module');
  folder.write({
    ...FILES,
    'playwright.config.js': `export default { workers: 1, use: { baseURL: '${site.url}' } };`,
    'one.spec.js': `import { defineScenarioTests, expect, test } from 'webmcp-harness';
      defineScenarioTests('flows/look.yaml');
      for (const baseURL of ['${site.url}', undefined])
        test.describe(String(baseURL), () => {
          test.use({ baseURL: async ({}, use) => use(baseURL) });
          test('by hand', async ({ page, webmcp }) => {
            await page.goto('${site.url}');
            expect((await webmcp.call('look')).value).toMatchObject({ rates: { rate: 1.0842 }, order: ['config'] });
          });
        });`,
  });
  const { stdout } = await runner(['test', '--reporter=line']);
  expect(stdout).toContain('3 passed');
  expect(seedsOf(site).sort()).toEqual(
    [...ONE_VISIT, 'config', 'undo-config', 'config', 'undo-config'].sort(),
  );
});
