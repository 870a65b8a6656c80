import { appendFileSync, readFileSync } from 'node:fs';
import { check, record } from 'webmcp-harness';
import { startCli } from '../support/cli.js';
import { expect, pageWith, test } from '../support/test.js';

const reads = (name, answer) =>
  `tool('${name}', () => (${JSON.stringify(answer)}), { annotations: { readOnlyHint: true } });`;
const home = (script, links = '<a href="/about.html">About</a>') => `${pageWith(script)}<nav>${links}</nav>`;
const PRICE = reads('getPrice', { price: 49 });
const SITE = { 'site/index.html': home(PRICE), 'site/about.html': pageWith(reads('getHours', { opens: 9 })) };

const journeysIn = (folder) => JSON.parse(readFileSync(folder.file('webmcp.baseline.json'), 'utf8')).journeys;

test('record --add guards what is new, and does not take in a break of what is old', async ({
  cli,
  folder,
}) => {
  folder.write(SITE);
  await cli(['record', 'site']);
  const old = journeysIn(folder);
  expect((await cli(['record', 'site', '--add'])).stdout).toContain('Found nothing to add');
  expect(journeysIn(folder)).toEqual(old);

  const links = '<a href="/about.html">About</a><a href="/team.html">Team</a>';
  const grown = (stock) => home(PRICE + reads('getStock', { stock }), links);
  folder.write({ 'site/index.html': grown(3), 'site/team.html': pageWith(reads('getTeam', { size: 4 })) });
  const green = await cli(['check', 'site']);
  expect(green.stdout).toContain('To guard getStock: npx webmcp-harness record site --add');

  folder.write({ 'site/about.html': pageWith(reads('getHours', { opens: 11 })) });
  await record(folder.file('site'), { baseline: folder.file('webmcp.baseline.json'), add: true });
  expect(journeysIn(folder).slice(0, old.length)).toEqual(old);
  const { json: kept } = await cli(['check', 'site', '--json']);
  expect(kept.changes).toMatchObject([{ tool: 'getHours', kind: 'result-changed' }]);

  folder.write({
    ...SITE,
    'site/index.html': grown(0),
    'site/team.html': pageWith(reads('getTeam', { size: 5 })),
  });
  const { json: broken } = await cli(['check', 'site', '--json']);
  expect(broken.changes.map(({ tool }) => tool).sort()).toEqual(['getStock', 'getTeam']);
});

test('record --add takes a new scenario from the file that the baseline remembers', async ({
  cli,
  folder,
}) => {
  const scenario = (name) => `  - name: ${name}\n    steps: [{ call: getPrice }]\n`;
  folder.write({ ...SITE, 'shop.yaml': `scenarios:\n${scenario('first')}` });
  await cli(['record', 'site', '--no-explore', '--scenarios', 'shop.yaml']);
  appendFileSync(folder.file('shop.yaml'), scenario('second'));
  const { stdout } = await cli(['record', 'site', '--add', '--no-explore']);
  expect(stdout).toContain('Added 1 call on 1 journey');
  expect(journeysIn(folder).map(({ name }) => name)).toEqual(['first', 'second']);
});

test('check --tool replays only the journeys that call it, and says so', async ({ cli, folder }) => {
  folder.write(SITE);
  await cli(['record', 'site']);
  folder.write({ 'site/about.html': pageWith(reads('getHours', { opens: 11 })) });
  const other = await cli(['check', 'site', '--tool', 'getPrice']);
  expect([other.code, other.stdout]).toEqual([0, expect.stringContaining('a partial check')]);
  const options = { baseline: folder.file('webmcp.baseline.json'), tool: ['getPrice', 'getHours'] };
  expect(await check(folder.file('site'), options)).toMatchObject({ ok: false });
  const typo = await cli(['check', 'site', '--tool', 'getPrise']);
  expect([typo.code, typo.stderr]).toEqual([2, expect.stringContaining('Did you mean "getPrice"')]);
});

test('check --watch checks after each save, and not for what the site writes', async ({
  cli,
  folder,
  serve,
  childEnv,
}) => {
  const site = await serve({
    '/': (_, response) => {
      appendFileSync(folder.file('access.log'), 'GET /\n');
      response.writeHead(200, { 'content-type': 'text/html' }).end(readFileSync(folder.file('page.html')));
    },
  });
  folder.write({ 'page.html': pageWith(PRICE) });
  await cli(['record', site.url]);
  const { child, done } = startCli(['check', site.url, '--watch', '--html', 'report.html'], {
    cwd: folder.path,
    env: childEnv,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const nextVerdict = async (files) => {
    output = '';
    folder.write(files);
    await expect.poll(() => output, { timeout: 60_000 }).toContain('Waiting for a file to change');
    return output;
  };
  try {
    expect(await nextVerdict({})).toContain('No change');
    expect(await nextVerdict({ 'page.html': pageWith(reads('getPrice', { price: 0 })) })).toContain(
      '1 breaking',
    );
    expect(await nextVerdict({ 'page.html': pageWith(PRICE) })).toMatch(
      /after a change to page\.html[^]*No change/,
    );
  } finally {
    child.kill('SIGINT');
  }
  expect((await done).code).toBe(130);
});

test('the same person on another screen gets fewer calls, which still guard that screen', async ({
  cli,
  folder,
}) => {
  const inputSchema = {
    type: 'object',
    properties: { room: { enum: ['hall', 'attic', 'cellar', 'kitchen'] } },
  };
  const page = (style) =>
    pageWith(
      `tool('findLamps', ({ room }) => { out.textContent = room ? 'Two lamps in the ' + room : ''; return { room: room ?? 'any' }; },
         { inputSchema: ${JSON.stringify(inputSchema)}, annotations: { readOnlyHint: true } });`,
      `<style>${style}</style><p id="out"></p>`,
    );
  const profiles = {
    desk: {},
    narrow: { viewport: { width: 400, height: 700 } },
    other: { headers: { 'X-Team': 'b' } },
  };
  folder.write({ 'site/index.html': page(''), 'webmcp.config.yaml': JSON.stringify({ profiles }) });
  await cli(['record', 'site']);
  const callsAs = (name) =>
    journeysIn(folder).flatMap(({ profile, steps }) => (profile === name ? steps : [])).length;
  expect(Object.keys(profiles).map(callsAs)).toEqual([5, 2, 5]);

  folder.write({ 'site/index.html': page('@media (max-width: 500px) { #out { display: none } }') });
  const { json } = await cli(['check', 'site', '--json']);
  expect(json.changes).toMatchObject([{ tool: 'findLamps', severity: 'breaking', profile: 'narrow' }]);
});

test('record tells of an uncaught error, and --legacy lets a tool end through its registration', async ({
  cli,
  folder,
}) => {
  const script = `const made = navigator.modelContext.registerTool({ name: 'getOffer', description: 'Gives the offer, once.',
      annotations: { readOnlyHint: true }, execute() { setTimeout(() => { made.unregister(); draw(); }); return { offer: 5 }; } });`;
  folder.write({ 'site/index.html': pageWith(script) });
  const { stdout } = await cli(['record', 'site', '--legacy']);
  expect(stdout).toContain('The page threw an uncaught error during getOffer ("draw is not defined").');
  expect(journeysIn(folder)[0].steps[0].did.withdraws).toEqual(['getOffer']);
});
