import { expect, test } from '../support/test.js';
import { guardedPage } from './pages.js';

// The name leads to the test's own server, and is not one that browsers take for loopback.
test.use({ launchOptions: { args: ['--host-resolver-rules=MAP shop.test 127.0.0.1', '--no-proxy-server'] } });

const failureOf = (assertion) =>
  assertion.then(
    () => 'It passed.',
    ({ message }) => message,
  );

test("toPassAudit sees the test's state, and leaves it as it was", async ({ page, webmcp, serve }) => {
  const { url, requests } = await serve({
    '/': guardedPage(
      `let runs = 0;
      reads('count', () => ++runs);
      reads('costly', () => fetch('/ran?costly').then(() => 1));
      tool('save', () => post('/ran?save'));
      reads('signedIn', () => fetch('/as?' + localStorage.user).then(() => 1));
      document.querySelector('button').onclick = () => declares('late', takes({ n: about({ type: 'number', default: 'x' }) }));`,
      '<input><button>More</button>',
    ),
  });
  await expect(failureOf(expect(webmcp).not.toPassAudit())).resolves.toContain('about:blank');
  await page.goto(url);
  await page.evaluate(() => localStorage.setItem('user', 'ada'));
  await page.getByRole('textbox').fill('typed');
  webmcp.stub('costly', 1);

  await expect(webmcp).toPassAudit();
  expect(webmcp.calls).toEqual([]);
  expect((await webmcp.call('count')).value).toBe(1);
  await expect(page.getByRole('textbox')).toHaveValue('typed');
  expect(page.context().browser().contexts()).toHaveLength(1);
  const paths = requests.map((request) => request.url);
  expect(paths).toContain('/as?ada');
  expect(paths.filter((path) => path.startsWith('/ran'))).toEqual([]);

  await page.getByRole('button').click();
  const negated = expect(webmcp).not.toPassAudit({ rules: { 'example-rejected': 'warning' } });
  expect(await failureOf(negated)).toContain('! warning  late  example-rejected');
});

test('an insecure origin fails, and is told that it has no token', async ({ page, webmcp, serve }) => {
  const { url } = await serve({ '/': guardedPage("declares('search');") });
  await page.goto(url.replace('127.0.0.1', 'shop.test'));
  await expect(webmcp).not.toPassAudit();
  const message = await failureOf(expect(webmcp).toPassAudit());
  expect(message).toMatch(/✗ error {2}insecure-origin[^]*! warning {2}origin-trial/);
  expect(message).toContain('no-feature-detection  skipped: the page is not a secure context');
});
