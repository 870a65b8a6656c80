import { audit } from '../../harness/audit/audit.js';
import { withSession } from '../../harness/session/session.js';
import { expect, test } from '../support/test.js';
import { guardedPage, summaries } from './pages.js';
import { PROBE_API, PROBE_PIECES, pageOfProbePieces, routedApp } from './probe-pages.js';

test('each probe finds its fault, and says what it did and saw', async ({ serve, cli }) => {
  const { url } = await serve({ ...PROBE_API, '/': pageOfProbePieces('trips') });
  const { code, json } = await cli(['audit', url, '--json', '--allow', 'write']);
  const expected = Object.entries(PROBE_PIECES).flatMap(([rule, { found }]) =>
    found.map((tool) => `${rule} ${tool} warning`),
  );
  expect([code, summaries(json)]).toEqual([0, expected.sort()]);
  const messageOf = (name) => json.findings.find(({ tool }) => tool === name).message;
  expect(messageOf('saveBlindly')).toMatch(
    /^When its POST \/save was answered HTTP 500, the tool still answered "Saved as/,
  );
  expect(messageOf('saveAndForget')).toContain('HTTP 500, and when it found no network');
  expect(messageOf('order')).toMatch(/waited for GET \/stock.* went on to send POST \/order\.$/);
  expect(messageOf('countStock')).toMatch(/answered "0 items".* answered "3 items"/);
  expect(messageOf('listNotes')).toContain('through addNote, in text');
  expect(json.findings.filter(({ example }) => !example)).toEqual([]);
});

test('their correct twins pass, also with --fail-on warning', async ({ serve, cli }) => {
  const { url, requests } = await serve({ ...PROBE_API, '/': pageOfProbePieces('passes') });
  const { code, json } = await cli(['audit', url, '--json', '--allow', 'write', '--fail-on', 'warning']);
  expect([code, json.findings, json.undecided]).toEqual([0, [], []]);
  expect(json.unchecked.filter(({ rule }) => rule in PROBE_PIECES)).toEqual([]);
  expect(json.unchecked).toContainEqual({ rule: 'stale-tool', tool: null, message: 'it needs --pages' });
  expect(requests.map((request) => request.url)).toContain('/release');
});

test('with --pages, a tool that outlives its view is found', async ({ serve, cli }) => {
  const auditOf = async (tidy) => {
    const app = routedApp(tidy);
    const { url } = await serve({ '/': app, '/books/1': app, '/books/2': app });
    return (await cli(['audit', url, '--json', '--pages', '3'])).json;
  };
  const [untidy, tidy] = await Promise.all([auditOf(false), auditOf(true)]);
  expect(untidy.pages).toEqual(['/', '/books/1']);
  expect(
    untidy.findings.map(({ rule, tool, page, message }) => `${rule} ${tool} ${page}: ${message}`),
  ).toEqual([
    expect.stringMatching(
      /^stale-tool getHeading \/books\/1: After the link from \/books\/1 to \/ .*"isError":true/,
    ),
    expect.stringMatching(/^stale-tool getBook \/books\/1: .* still answered "Book 1".* answered "Book 2"/),
  ]);
  expect([tidy.findings, tidy.undecided]).toEqual([[], []]);
});

test('a page of forms and frames alone has limited reach', async ({ serve, cli }) => {
  const body =
    '<form toolname="ask" tooldescription="Sends a question."></form><iframe src="/frame"></iframe>';
  const { url } = await serve({
    '/': body,
    '/twin': guardedPage("declares('search');", body),
    '/frame': guardedPage("declares('inside');"),
  });
  const auditOf = (path) => cli(['audit', url + path, '--json', '--fail-on', 'warning']);
  const [limited, twin] = await Promise.all([auditOf(''), auditOf('twin')]);
  expect([limited.code, summaries(limited.json)]).toEqual([1, ['limited-reach null warning']]);
  expect(limited.json.findings[0].message).toContain('ask (a form), inside (in a frame)');
  expect([twin.code, twin.json.findings]).toEqual([0, []]);
});

test('where writes are real, no probe sends one', async ({ serve }) => {
  const { url, requests } = await serve({
    ...PROBE_API,
    '/': guardedPage(`tool('order', async ({ note }) => {
      await fetch('/stock');
      const send = () => post('/order').catch(() => void setTimeout(send));
      await send();
      return 'Ordered.';
    }, takes({ note: text() }, { required: ['note'] }));`),
  });
  const extra = {
    id: 'ours',
    severity: 'warning',
    needs: 'tools',
    fix: '',
    check: () => [{ tool: null, message: 'Seen.' }],
  };
  const options = {
    allow: 'write',
    deny: [],
    writesArePermanent: true,
    limits: { descriptionCharacters: 14 },
    extraRules: [extra],
  };
  const result = await withSession(url, {}, (session) => audit(session.visit.bind(session), options));

  // The explorer's own.
  expect(requests.filter(({ method }) => method === 'POST')).toHaveLength(1);
  expect(summaries(result)).toEqual([
    'false-success order warning',
    'long-description order warning',
    'ours null warning',
  ]);
  const spared = result.unchecked.filter(({ message }) => message.includes('would really write'));
  expect(spared.map(({ rule }) => rule)).toEqual([
    'ignores-cancel',
    'not-ready',
    'needs-signal',
    'unmarked-untrusted',
  ]);
});

test('the shop has only its one fault, with every tool called on the polyfill', async ({ site, cli }) => {
  const { url } = await site('shop', { variant: 'harmless' });
  const { code, json } = await cli(['audit', url, '--json', '--allow', 'all', '--runtime', 'polyfill']);
  expect([code, summaries(json), json.undecided]).toEqual([0, ['ignores-cancel checkout warning'], []]);
  expect(json.unchecked.filter(({ rule }) => rule === null)).toEqual([]);
});
