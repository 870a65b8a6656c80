import { LinkTool } from '../../harness/agent/link-tool.js';
import { followLink } from '../../harness/driver/follow-link.js';
import { crawlAsEachProfile } from '../../harness/explorer/crawl-site.js';
import { Frontier, kindOfPath } from '../../harness/explorer/frontier.js';
import { Player } from '../../harness/journey/player.js';
import { withSession, withSessions } from '../../harness/session/session.js';
import { isExcluded } from '../../harness/safety/exclude.js';
import { expect, pageWith, test } from '../support/test.js';
import { linksTo, reader, routerWith } from './support.js';

const toolsByPath = ({ pages }) =>
  Object.fromEntries(
    pages.map(({ path, tools }) => [
      path,
      tools
        .map(({ name }) => name)
        .sort()
        .join(),
    ]),
  );
const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();

test('it visits each kind of page, and nothing that signs out, deletes, downloads or is excluded', async ({
  serve,
}) => {
  const other = await serve({ '/': pageWith(reader('foreign')) });
  const orders = Array.from({ length: 200 }, (_, index) => `/orders/${index + 1}`);
  const site = await serve({
    '/': pageWith(
      reader('home'),
      `${linksTo(...orders, '/late', '/logout', '/admin/users', '/report.pdf', '/gone', '/partner', '/bye', '/file', other.url)}
      <a href="/o/7">Delete order</a> <a href="/o/8" data-method="post">Approve</a> <a id="here" href="#here">Top</a>`,
    ),
    ...Object.fromEntries(orders.map((path) => [path, pageWith(reader('getOrder'))])),
    '/late': pageWith(`setTimeout(() => { ${reader('late')} }, 400)`),
    '/partner': redirect(other.url),
    '/bye': redirect('/logout'),
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('text'),
  });
  const [map] = await withSession(site.url, { exclude: ['/admin/**'] }, crawlAsEachProfile);
  expect(toolsByPath(map)).toEqual({ '/': 'home', '/orders/1': 'getOrder', '/late': 'late' });
  const reasonsOf = (links) => Object.fromEntries(links.map(({ path, reason }) => [path, reason]));
  expect(reasonsOf(map.deadEnds)).toEqual({
    '/gone': 'it answered HTTP 404',
    '/partner': 'it leads to another origin',
    '/bye': 'it redirects to /logout, and it signs out',
    '/file': 'it stays on its page',
  });
  expect(reasonsOf(map.unvisited)).toEqual({
    '/orders/*': '197 more pages like /orders/1',
    '/logout': 'it signs out',
    '/admin/users': '"exclude" names it',
    '/report.pdf': 'it downloads',
    '/o/7': 'it deletes',
    '/o/8': 'it sends a write',
    [new URL(other.url).origin]: 'it leads to another origin',
  });
  expect(site.requests.filter(({ url }) => /logout|admin|pdf|\/o\//.test(url))).toEqual([]);
  expect(other.requests).toEqual([]);
});

test("a model's link is stopped where it redirects to a sign-out, and the next is followed", async ({
  serve,
}) => {
  const site = await serve({
    '/': pageWith(reader('home'), linksTo('/bye', '/next')),
    '/bye': redirect('/logout'),
    '/next': pageWith(reader('next')),
  });
  const reasons = await withSession(site.url, {}, (session) =>
    session.visit({}, async ({ webmcp }) => {
      const links = new LinkTool(webmcp);
      return [await links.follow({ path: '/bye' }, {}), await links.follow({ path: '/next' }, {})];
    }),
  );
  expect(reasons).toEqual(['it redirects, and it signs out', null]);
  expect(site.requests.filter(({ url }) => url.includes('logout'))).toEqual([]);
});

test('a link that is missing is told with the kinds of link that are there', async ({ serve }) => {
  const site = await serve({
    '/': pageWith(reader('home'), linksTo('/notes/1', '/notes/2?token=abc', '/help')),
  });
  const following = withSession(site.url, {}, (session) =>
    session.visit({}, ({ webmcp }) => followLink(webmcp, { follow: '/orders/*' }, site.url)),
  );
  await expect(following).rejects.toThrow('The page has no link to /orders/*. It links to: /notes/*, /help.');
});

test('it clicks through routers, and blames no page for a tool that a sibling left behind', async ({
  serve,
}) => {
  const views = {
    '/': "if (!window.h) offer('h', () => 0); window.h = true",
    '/a': "offer('a', () => 1)",
    '/b': "offer('b', () => 2)",
  };
  const sites = await Promise.all(
    [
      routerWith(views, { leaks: true }),
      routerWith(views, { hash: true, leaks: true }),
      pageWith(`${reader('h')} onhashchange = () => { ${reader('cellar')} }`, linksTo('#cellar')),
    ].map((html) => serve({ '/': html })),
  );
  const maps = await withSessions(
    sites.map(({ url }) => url),
    {},
    (...sessions) => Promise.all(sessions.map(crawlAsEachProfile)),
  );
  expect(maps.flat().map(toolsByPath)).toEqual([
    { '/': 'h', '/a': 'a,h', '/b': 'b,h' },
    { '/': 'h', '/#/a': 'a,h', '/#/b': 'b,h' },
    { '/': 'h', '/#cellar': 'cellar,h' },
  ]);
});

function visits(paths, budget, toolsOf = () => '') {
  const frontier = new Frontier(budget);
  for (const path of paths) frontier.add({ path });
  const visited = [];
  for (let item; visited.length < budget && (item = frontier.next()); ) {
    visited.push(item.path);
    frontier.note(item.path, toolsOf(item.path));
  }
  return visited;
}

test('a long list starves no other page, and pages are of one kind only while their tools agree', () => {
  const slugs = Array.from({ length: 200 }, (_, index) => `/blog/${String.fromCodePoint(0x4e00 + index)}`);
  const steps = Array.from({ length: 9 }, (_, index) => `/step-${index}`);
  expect(visits([...slugs, '/cart'], 30)).toEqual([slugs[0], '/cart', ...slugs.slice(1, 5)]);
  expect(visits(slugs.slice(0, 20), 30)).toHaveLength(20);
  expect(visits(steps, 30)).toEqual(['/step-0', '/step-1', '/step-8']);
  expect(visits(steps, 30, (path) => path)).toEqual(steps);
  expect(visits(steps, 30, (path) => (/[05]/.test(path) ? path : ''))).toContain('/step-5');
  expect(['/index.html', '/#/', '/orders/17/?tab=a', '/#/orders/17?tab=a'].map(kindOfPath)).toEqual([
    '/',
    '/',
    '/orders/*',
    '/#/orders/*',
  ]);
});

test('exclude takes globs', () => {
  const excluded = [
    '/admin',
    '/Admin/a/b?c',
    '/#/admin/a',
    '/out/',
    '/out?next=/',
    '/u/7/edit',
    '/caf%C3%A9',
    '/purge',
    '/a/b/c.pdf',
    '/t/[id]?do=1',
  ];
  const kept = ['/administration', '/out/side', '/u/7/8/edit', '/', '/t/i'];
  const globs = ['/admin/**', '/out', '/u/*/edit', '/café', '/**/purge', '**.pdf', '/t/[id]'];
  expect([...excluded, ...kept].filter((path) => isExcluded(path, globs))).toEqual(excluded);
});

test('a link whose click keeps the page busy is clicked once', async ({ serve }) => {
  const script = `${reader('home')}
    onclick = (event) => {
      event.preventDefault();
      fetch('/clicked');
      for (const end = Date.now() + 1700; Date.now() < end; );
      history.pushState({}, '', event.target.href);
    };`;
  const site = await serve({ '/': pageWith(script, linksTo('/next')) });
  await withSession(site.url, {}, (session) =>
    session.visit({}, ({ webmcp }) => new Player(webmcp, { bounds: {} }).act({ follow: '/next' })),
  );
  expect(site.requests.filter(({ url }) => url === '/clicked')).toHaveLength(1);
});
