import { expect, test } from './test.js';

test('results read as an agent gets them', async ({ open, webmcp }) => {
  await open(`tool('echo', ({ value }) => value)`);
  const text = (...texts) => ({ content: texts.map((one) => ({ type: 'text', text: one })) });
  const results = [
    [{ a: [1, '한글 🙂'] }, { raw: '{"a":[1,"한글 🙂"]}', value: { a: [1, '한글 🙂'] } }],
    ['42', { raw: '42', value: 42 }],
    [undefined, { raw: 'undefined' }],
    ['', { raw: 'Operation succeeded' }],
    [null, { raw: 'null', value: null }],
    [text('one', 'two'), { text: 'one\ntwo', value: 'one\ntwo' }],
    [text('{"n":1}'), { text: '{"n":1}', value: { n: 1 } }],
    [
      { ...text('One'), structuredContent: { n: 1 } },
      { text: 'One', value: { n: 1 } },
    ],
    ['Errors: none', {}],
    [{ error: null, ok: true }, {}],
  ];
  for (const [value, expected] of results) {
    expect(await webmcp.attempt('echo', { value })).toMatchObject({
      outcome: 'ok',
      error: null,
      ...expected,
    });
  }
  const refusals = [
    { ...text('No'), isError: true },
    { success: false },
    { ok: false },
    { status: 'error' },
    { error: 'No stock' },
    'Error: no stock',
    text('{"success":false}'),
  ];
  for (const value of refusals) expect(await webmcp.attempt('echo', { value })).toHaveOutcome('refused');
  await expect(webmcp.call('echo', { value: 'Error: no stock' })).rejects.toThrow('refused: Error: no stock');
  expect(webmcp.calls).toHaveLength(results.length + refusals.length + 1);
});

test('a throw keeps its message and its stack', async ({ open, webmcp }) => {
  const { url } = await open(`function reserve() { throw new RangeError('Only 3 left'); }
    tool('throws', () => reserve());
    tool('rejects', async () => { await fetch('/'); throw 'plain words'; });`);
  const { outcome, error, raw } = await webmcp.attempt('throws');
  expect({ outcome, raw, message: error.message }).toEqual({
    outcome: 'threw',
    raw: null,
    message: 'Only 3 left',
  });
  expect(error.stack).toMatch(new RegExp(`reserve( \\(|@)${url}`));
  await expect(webmcp.call('throws')).rejects.toThrow(/Only 3 left\n {2}in the page, (at )?reserve/);
  expect((await webmcp.attempt('rejects')).error).toEqual({ message: 'plain words', stack: null });
});

test('input is validated first, and a tool runs exactly once', async ({ open, page, webmcp }) => {
  await open(`const got = [];
    const inputSchema = { type: 'object', properties: { size: { enum: ['S', 'M'] } }, required: ['size'] };
    tool('count', (input) => got.push(input), { inputSchema });
    tool('lost', () => { got.push('lost'); document.body.removeChild(document.head); });`);
  const invalid = await webmcp.attempt('count', { size: 'XL' });
  expect(invalid).toHaveOutcome('invalid-input');
  expect(invalid.error.message).toMatch(/^size must be .*"S".*"M".*but is "XL"/);
  await expect(webmcp.call('count', 'S')).rejects.toThrow('must be an object');

  await webmcp.call('count', { size: 'S' });
  await webmcp.call('count', { size: 7 }, { validate: false });
  // Its NotFoundError is also what a stale handle gives.
  expect(await webmcp.attempt('lost')).toHaveOutcome('threw');
  expect(await page.evaluate('got')).toEqual([{ size: 'S' }, { size: 7 }, 'lost']);
});

test('calls may overlap, and each gets its own result', async ({ open, webmcp }) => {
  await open(`const waiting = [];
    tool('meet', ({ n }) => new Promise((resolve) => {
      waiting.unshift(() => resolve(n));
      if (waiting.length === 5) waiting.forEach((answer) => answer());
    }));`);
  const calls = await Promise.all([1, 2, 3, 4, 5].map((n) => webmcp.call('meet', { n })));
  expect(calls.map(({ value }) => value)).toEqual([1, 2, 3, 4, 5]);
});

test('a cancelled or late call aborts the signal that the tool was given', async ({ open, page, webmcp }) => {
  await open(`let aborts = 0;
    tool('wait', (input, { signal }) => new Promise(() => {
      document.title = 'started';
      signal.addEventListener('abort', () => aborts++);
    }));`);
  const stop = new AbortController();
  const pending = webmcp.attempt('wait', {}, { signal: stop.signal });
  await expect(page).toHaveTitle('started');
  stop.abort();
  expect(await pending).toHaveOutcome('cancelled');
  await expect.poll(() => page.evaluate('aborts')).toBe(1);

  expect(await webmcp.attempt('wait', {}, { signal: stop.signal })).toHaveOutcome('cancelled');
  const late = await webmcp.attempt('wait', {}, { timeout: 200 });
  expect(late).toMatchObject({ outcome: 'timed-out', error: { message: expect.stringContaining('200 ms') } });
  await expect.poll(() => page.evaluate('aborts')).toBe(2);
});

test("dialogs are dismissed, accepted, or left to the user's listener", async ({ open, page, webmcp }) => {
  await open(
    `tool('ask', () => (alert('Mind'), confirm('Sure?'))); tool('name', () => prompt('Who?', 'Ada'));`,
  );
  const dismissed = await webmcp.call('ask');
  expect(dismissed.value).toBe(false);
  expect(dismissed.effects.dialogs).toEqual([
    { type: 'alert', message: 'Mind' },
    { type: 'confirm', message: 'Sure?' },
  ]);
  expect((await webmcp.call('ask', {}, { dialog: 'accept' })).value).toBe(true);
  expect((await webmcp.call('name', {}, { dialog: 'accept' })).value).toBe('Ada');
  page.once('dialog', (dialog) => dialog.accept('Grace'));
  expect((await webmcp.call('name')).value).toBe('Grace');
  expect(await page.evaluate(`confirm('Outside a call')`)).toBe(false);
});

test("the page's own confirmation is pressed by the test, or by name", async ({ open, page, webmcp }) => {
  await open(
    `tool('pay', () => new Promise((resolve) => {
       box.showModal();
       box.onclose = () => resolve(box.returnValue);
     }));
     tool('free', () => 'no question');`,
    '<dialog id="box"><form method="dialog"><button value="no">Cancel</button><button value="paid">Pay now</button></form></dialog>',
  );
  const pending = webmcp.call('pay');
  await page.getByRole('button', { name: 'Cancel' }).click();
  expect((await pending).value).toBe('no');

  const pressed = await webmcp.call('pay', {}, { click: 'Pay now' });
  expect(pressed).toMatchObject({ value: 'paid', effects: { dialogs: [{ type: 'button' }] } });
  await expect(webmcp.call('free', {}, { click: 'Pay now' })).rejects.toThrow('nothing was confirmed');
});

test("a confirmation that waits for the server is pressed, and not a row's button of the same name", async ({
  open,
  webmcp,
}) => {
  await open(
    `tool('erase', async () => {
        await fetch('/may-erase');
        return await new Promise((done) =>
          document.body.append(Object.assign(document.createElement('button'), { textContent: 'Delete', onclick: () => done('confirmed') })));
      });`,
    `<button onclick="document.title = 'row deleted'">Delete</button>`,
    { '/may-erase': (_, response) => setTimeout(() => response.end(), 1000) },
  );
  expect((await webmcp.call('erase', {}, { click: 'Delete' })).value).toBe('confirmed');
  await expect(webmcp.page).toHaveTitle('Test');
});
