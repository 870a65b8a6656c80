import { becomesVisible } from '../../harness/scenario/see.js';
import { expect, test } from '../support/test.js';

const UNSEEN = {
  clear: 'color: transparent',
  white: 'color: white',
  clipped: 'height: 0; overflow: hidden',
  away: 'position: absolute; left: -9999px',
};

test('see finds only what a person can read', async ({ page, serve, webmcp }) => {
  const unseen = Object.entries(UNSEEN).map(([name, style]) => `<p style="${style}">${name}</p>`);
  const { url } = await serve({
    '/': `<body style="background: white">${unseen.join('')}<input value="typed">
      <p>Order <b>A-1</b>
        placed</p><input type="submit" value="Pay"><iframe srcdoc="Framed"></iframe>`,
  });
  await page.goto(url);
  const seenAmong = async (texts, timeout) => {
    const seen = await Promise.all(texts.map((text) => becomesVisible(webmcp.channel, text, timeout)));
    return texts.filter((_, index) => seen[index]);
  };
  const shown = ['order a-1 placed', 'Pay', 'Framed'];
  expect(await seenAmong(shown, 10_000)).toEqual(shown);
  expect(await seenAmong([...Object.keys(UNSEEN), 'typed'], 500)).toEqual([]);
});
