import { expect, pageWith, test } from '../support/test.js';

test('a stub answers in the place of a tool, which does not run', async ({ page, webmcp, serve }) => {
  const { url } = await serve({
    '/': pageWith(`window.paid = 0;
      tool('pay', () => ({ paid: ++window.paid }), { inputSchema: { properties: { total: { type: 'number' } } } });`),
  });
  await page.goto(url);

  webmcp.stub('pay', { order: 'A1' });
  expect(await webmcp.call('pay', { total: 5 })).toMatchObject({
    value: { order: 'A1' },
    stubbed: true,
    effects: null,
  });
  expect(await webmcp.attempt('pay', { total: 'five' })).toHaveOutcome('invalid-input');

  webmcp.stub('pay', async (input) => `Paid ${(input.total *= 2)}.`);
  expect(await webmcp.call('pay', { total: 5 })).toMatchObject({ input: { total: 5 }, text: 'Paid 10.' });

  const outcomes = [
    [{ isError: true }, 'refused'],
    [null, 'ok'],
    [() => Promise.reject(new Error('Declined')), 'threw'],
    [() => new Promise(() => {}), 'timed-out'],
  ];
  for (const [answer, outcome] of outcomes) {
    webmcp.stub('pay', answer);
    expect(await webmcp.attempt('pay', {}, { timeout: 1000 })).toMatchObject({ outcome, stubbed: true });
  }
  expect(() => webmcp.stub('pay', undefined)).toThrow('needs a result or a function');

  webmcp.stub('gone', 'Fine.');
  await expect(webmcp.call('gone', {}, { wait: 0 })).rejects.toThrow('The page has no tool "gone"');

  webmcp.stub('pay', 'Once more.')();
  expect(await webmcp.call('pay')).toMatchObject({ value: { paid: 1 }, stubbed: false });
});
