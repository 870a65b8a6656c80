import { readFileSync } from 'node:fs';
import { toursOf } from '../../harness/explorer/tour.js';
import { mapAsHtml, mapAsMarkdown, mapForTerminal, mapResult, mapTable } from '../../harness/report/map.js';
import { withSessions } from '../../harness/session/session.js';
import { checkBaseline } from '../../harness/baseline/check/check.js';
import { record } from '../baseline/support.js';
import { expect, pageWith, test } from '../support/test.js';
import { linksTo, reader, routerWith } from './support.js';

const READS = '{ annotations: { readOnlyHint: true } }';

test('from a start page without tools, a recording guards the tools of each route and their lifetimes', async ({
  serve,
}) => {
  const views = { '/': '', '/a': `offer('getA', () => 'A', ${READS})`, '/b': "offer('saveB', () => 'B')" };
  const builds = [routerWith(views), routerWith(views, { leaks: true })];
  const sites = await Promise.all(builds.map((html) => serve({ '/': html })));
  await withSessions(
    sites.map(({ url }) => url),
    { overlap: true },
    async (old, leaking) => {
      const { baseline, unexercised } = await record(old, []);
      expect(unexercised).toEqual([{ tool: 'saveB', reason: 'needs --allow write' }]);
      const stepsByName = baseline.journeys.map(({ name, steps }) => [
        name,
        steps.map((step) => step.follow ?? step.call),
      ]);
      expect(Object.fromEntries(stepsByName)).toEqual({
        'explorer links': ['/a', '/b', '/'],
        'explorer /a': ['/a', 'getA'],
      });
      const { changes } = await checkBaseline(leaking, baseline, baseline.journeys);
      expect(changes.filter(({ severity }) => severity === 'breaking').map(({ tool }) => tool)).toEqual([
        'saveB',
      ]);
    },
  );
});

test('map lists the tools of each page for each profile, and calls none', async ({ serve, cli, folder }) => {
  const site = await serve({
    '/': (request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html' })
        .end(
          pageWith(
            "tool('home', () => fetch('/called'))",
            linksTo('/logout', request.headers['x-role'] ? '/team' : '/'),
          ),
        ),
    '/team': pageWith(reader('listMembers')),
  });
  folder.write({ 'webmcp.config.yaml': 'profiles: { admin: { headers: { x-role: boss } }, guest: {} }' });
  const { json, stderr } = await cli([
    'map',
    site.url,
    '--json',
    '--markdown',
    'map.md',
    '--html',
    'map.html',
  ]);
  expect(json.pages).toMatchObject([
    { path: '/', profile: 'admin', tools: ['home'] },
    { path: '/team', profile: 'admin', tools: ['listMembers'] },
    { path: '/', profile: 'guest', tools: ['home'] },
  ]);
  expect(stderr).toContain('Visiting /team');
  expect(readFileSync(folder.file('map.md'), 'utf8')).toContain(
    '| `/team` | `listMembers` | _not reached_ |',
  );
  expect(readFileSync(folder.file('map.html'), 'utf8')).toContain('Not visited: /logout: it signs out.');
  expect(site.requests.map(({ url }) => url)).not.toContain('/called');
});

test("a page's text stays text in every form of the map", () => {
  const hostile = '<img src=x>|`\u001b[2J';
  const pages = [{ path: `/${hostile}`, kind: '/', tools: [{ name: hostile }] }];
  const map = mapTable(
    mapResult([{ profile: null, pages, unvisited: [{ path: hostile, reason: 'it deletes' }], deadEnds: [] }]),
    'map',
    'Chromium',
  );
  expect(mapAsHtml(map)).not.toContain('<img');
  expect(mapForTerminal(map)).not.toContain('\u001b');
  expect(
    mapAsMarkdown(map)
      .split('\n')
      .find((line) => line.includes('/<img'))
      .match(/(?<!\\)\|/g),
  ).toHaveLength(3);
});

test('tours reach and leave every page that has tools, in steps that grow as the pages do', () => {
  const siteOf = (count) => {
    const paths = Array.from({ length: count }, (_, index) => `/p${index}`);
    const page = (path, tools, links) => ({
      path,
      linkedAs: path,
      route: path === '/' ? [] : [{ follow: path }],
      tools: tools.map((name) => ({ name })),
      links: links.map((link) => ({ path: link })),
    });
    return { pages: [page('/', [], paths), ...paths.map((path) => page(path, [path], ['/']))] };
  };
  const tours = toursOf(siteOf(100)).map((steps) => steps.map(({ follow }) => follow));
  expect(new Set(tours.flat()).size).toBe(101);
  expect(tours.flat()).toHaveLength(200);
  expect(tours.map((tour) => tour.at(-1))).toEqual(tours.map(() => '/'));
});

test('a link is followed after its site has moved from hash routes to paths', async ({ serve }) => {
  const views = { '/': '', '/a': `offer('getA', () => 'A', ${READS})` };
  const builds = [routerWith(views, { hash: true }), routerWith(views).replaceAll('Open', 'See')];
  const sites = await Promise.all(builds.map((html) => serve({ '/': html })));
  const { changes } = await withSessions(
    sites.map(({ url }) => url),
    {},
    async (old, moved) => {
      const { baseline } = await record(old, []);
      return await checkBaseline(moved, baseline, baseline.journeys);
    },
  );
  expect(changes.filter(({ severity }) => severity === 'breaking')).toEqual([]);
});
