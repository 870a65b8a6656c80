import { answer, expect, pageWith, test } from './test.js';

test('back-to-back calls keep their results across navigations', async ({ page, serve, webmcp }) => {
  const moves = {
    atOnce: 'location.href = next',
    later: 'setTimeout(() => (location.href = next), 100)',
    afterRequest: `fetch('/').then(() => location.assign(next))`,
    byLink: `Object.assign(document.createElement('a'), { href: next }).click()`,
  };
  const room = pageWith(`const room = Number(location.search.slice(1));
    const next = '/?' + (room + 1);
    ${Object.entries(moves)
      .map(([name, move]) => `tool('${name}', () => { ${move}; return room; });`)
      .join('')}
    tool('back', () => { history.back(); return room; });
    tool('reload', () => { location.reload(); return room; });`);
  const { url } = await serve({ '/': room });
  await page.goto(`${url}?0`);

  const names = [...Object.keys(moves), ...Object.keys(moves)];
  for (const [index, name] of names.entries()) {
    expect(await webmcp.call(name), name).toMatchObject({
      value: index,
      navigation: { url: `${url}?${index + 1}`, status: 200 },
    });
  }
  expect(await webmcp.call('reload')).toMatchObject({ value: 8, navigation: { url: `${url}?8` } });
  expect(await webmcp.call('back')).toMatchObject({ value: 8, navigation: { url: `${url}?7` } });
  expect((await webmcp.call('atOnce')).value).toBe(7);
});

test('where a tool lands decides its outcome', async ({ open, page, webmcp }) => {
  const script = `tool('go', ({ to }) => { location.href = to; return 'going'; });
    tool('vanish', () => new Promise(() => location.reload()));`;
  const { url } = await open(script, '', {
    '/redirect': answer(302, { location: '/?redirected' }),
    '/onward': '<script>location.replace("/?onward")</script>',
    '/broken': answer(500, {}, pageWith(script)),
    '/empty': answer(503),
    '/nothing': answer(204),
    '/file': answer(200, { 'content-disposition': 'attachment' }, 'text'),
    '/cut': (request) => request.socket.destroy(),
  });
  const landings = [
    ['#part', 'ok', { url: `${url}#part`, status: null }],
    ['/redirect', 'ok', { url: `${url}?redirected`, status: 200 }],
    ['/onward', 'ok', { url: `${url}?onward`, status: 200 }],
    ['/nothing', 'ok', null],
    ['/file', 'ok', null],
    ['/broken', 'refused', { url: `${url}broken`, status: 500 }],
    ['/empty', 'refused', { url: `${url}empty`, status: 503 }],
  ];
  for (const [to, outcome, navigation] of landings) {
    expect
      .soft(await webmcp.attempt('go', { to }), to)
      .toMatchObject({ outcome, navigation, value: 'going' });
  }
  await page.goto(url);
  expect(await webmcp.attempt('vanish')).toMatchObject({ outcome: 'page-gone', navigation: { status: 200 } });
  expect(await webmcp.attempt('go', { to: '/cut' })).toHaveOutcome('page-gone');
});

test('a result outlives a navigation that is quicker than the tool', async ({ open, serve, webmcp }) => {
  const other = await serve({ '/': pageWith(`tool('there', () => navigator.userActivation.hasBeenActive)`) });
  const url = other.url.replace('127.0.0.1', 'localhost');
  await open(`tool('go', () => {
    location.href = '${url}';
    for (const end = Date.now() + 300; Date.now() < end; );
    return 'kept';
  })`);
  expect(await webmcp.call('go')).toMatchObject({ value: 'kept', navigation: { url } });
  // An agent's call is no gesture of the user's.
  expect((await webmcp.call('there')).value).toBe(false);
});

test.describe('without effects', () => {
  test.use({ webmcpEffects: false });

  test('the next call still reaches the next page', async ({ open, webmcp }) => {
    await open(
      `tool('leave', () => void setTimeout(() => (location.href = '/next'), 50)); tool('where', () => 'old');`,
      '',
      {
        '/next': pageWith(`setTimeout(() => tool('where', () => 'new'), 50)`),
      },
    );
    expect((await webmcp.call('leave')).effects).toBeNull();
    expect((await webmcp.call('where')).value).toBe('new');
  });
});
