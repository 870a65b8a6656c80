import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { encode } from 'jpeg-js';
import { Policy } from '../../harness/baseline/grade/policy.js';
import { checkReport } from '../../harness/report/check.js';
import { renderHtml } from '../../harness/report/html.js';
import { picturesAround } from '../../harness/report/picture-outlines.js';
import { expect, pageWith, test } from '../support/test.js';

const TOAST = { x: 960, y: 32, width: 160, height: 48 };
const CLOCK = { x: 0, y: 400, width: 80, height: 20 };

/** A white screenshot, with texts at their places. */
function picture(...texts) {
  const [width, height] = [1280, 480];
  const { data } = encode({ data: Buffer.alloc(width * height * 4, 255), width, height }, 60);
  return { url: `data:image/jpeg;base64,${data.toString('base64')}`, width, height, texts };
}

function reportOfRedesign() {
  const change = (id, severity, tool, profile, rest) => ({
    id,
    severity,
    tool,
    profile,
    kind: 'result-changed',
    message: `${tool} changed for ${profile}.`,
    journey: 'work',
    accept: `npx webmcp-harness accept ${id}`,
    ...rest,
  });
  const changes = [
    change('a1', 'breaking', 'save', 'admin', { step: 1, before: 'Saved 2 items', after: 'Saved 0 items' }),
    change('b2', 'breaking', 'find', 'member', { before: 'x'.repeat(150), after: { url: 'y'.repeat(150) } }),
    change('c3', 'risky', 'save', 'admin', { step: 1 }),
    change('d4', 'safe', 'find', 'admin'),
  ];
  const journeys = ['admin', 'member'].map((profile) => ({
    name: 'work',
    profile,
    status: 'failed',
    reason: null,
    calls: 2,
    durationMs: 900,
  }));
  const redesigned = picture();
  return checkReport(
    { ok: false, changes, journeys, uncompared: { calls: 0, tools: [] } },
    {
      title: 'compare old new',
      environment: 'Chromium',
      policy: new Policy({ failOn: 'breaking' }),
      oldScreenshots: new Map([['work [admin]', [picture(), picture({ text: 'Saved 2 items', ...TOAST })]]]),
      screenshots: new Map([['work [admin]', [redesigned, redesigned]]]),
    },
  );
}

test('an outline marks a value of the change, and no clock or banner', () => {
  const outlines = (change, before, after) =>
    picturesAround({ message: '', step: 1, ...change }, [picture(...before), picture(...after)]).after
      .outlines;
  const [toast, clock] = [TOAST, CLOCK].map((box) => (text) => ({ text, ...box }));
  const total = { before: { total: 12, count: 1 }, after: { total: 30, count: 1 } };
  expect(outlines(total, [clock('12:29')], [clock('12:30'), toast('Total: $30')])).toEqual([TOAST]);
  expect(outlines(total, [], [toast('1 item')])).toEqual([]);
  expect(outlines(total, [toast('30 days to return')], [toast('30 days to return')])).toEqual([]);
  const lost = { message: 'The person still sees "Blue mug".' };
  expect(outlines(lost, [toast('Blue mug')], [toast('Blue mug'), clock('Sale!')])).toEqual([TOAST]);
  const unseen = { before: 'new text with "Blue mug"', after: 'nothing' };
  expect(outlines(unseen, [clock('Blue mug')], [clock('Blue mug'), toast('2 × Blue mug')])).toEqual([TOAST]);
  expect(outlines(unseen, [clock('Blue mug')], [clock('Blue mug')])).toEqual([]);
});

test('a check outlines the changed value where the page shows it', async ({ serve, cli, folder, page }) => {
  const shop = (price) =>
    `${pageWith(`setInterval(() => (clock.textContent = Date.now()), 50);
      tool('quote', () => ((total.textContent = 'Total: ${price}'), { total: ${price} }));`)}
    <p id="clock"></p><p id="total" style="position: fixed; margin: 0; left: 600px; top: 300px"></p>`;
  const [old, now] = await Promise.all([shop(125), shop(250)].map((html) => serve({ '/': html })));
  folder.write({ 'quote.yaml': 'scenarios: [{ name: quote, steps: [{ call: quote }] }]' });
  await cli(['compare', old.url, now.url, '--no-explore', '--scenarios=quote.yaml', '--html=report.html']);
  await page.goto(pathToFileURL(folder.file('report.html')).href);
  const places = await page
    .locator('rect:not(.focus)')
    .evaluateAll((all) => all.map(({ x, y }) => [x, y].map((one) => Math.round(one.baseVal.value / 100))));
  expect(places).toEqual([
    [6, 3],
    [6, 3],
  ]);
});

test('a reviewer compares, enlarges and filters by keyboard, also at the width of a phone', async ({
  page,
}) => {
  const file = test.info().outputPath('report.html');
  writeFileSync(file, renderHtml(reportOfRedesign()));
  const outside = [];
  page.on('request', (request) => outside.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  const first = page.getByRole('article').first();
  const [old, now] = ['Old', 'New'].map((build) => first.getByAltText(`${build} build, after the call`));
  const shown = page.locator('.entry:visible');

  await test.step('the builds stand side by side, with the lost toast marked', async () => {
    const [left, right] = [await old.boundingBox(), await now.boundingBox()];
    expect(right.y).toBe(left.y);
    expect(right.x).toBeGreaterThan(left.x + left.width);
    const mark = await first.locator('rect').first().boundingBox();
    expect((mark.x - left.x) / left.width).toBeCloseTo(TOAST.x / 1280, 1);
    expect((mark.y - left.y) / left.height).toBeCloseTo(TOAST.y / 480, 1);
    await expect(first.locator('del mark, ins mark')).toHaveText(['2', '0']);
    await expect(first.getByRole('heading')).toContainText('in work · as admin');
    await expect(page.locator('img:visible')).toHaveCount(4);
    await expect(shown).toContainText(['accept a1', 'accept b2', 'accept c3', 'accept d4']);
  });

  await test.step('filters combine', async () => {
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    await expect(shown).toHaveText([/a1/, /b2/]);
    await expect(page.getByRole('heading', { name: 'Warnings' })).toBeHidden();
    await page.getByLabel('Tool').selectOption('find');
    await expect(shown).toHaveText([/b2/]);
    await page.getByLabel('Severity').selectOption('All');
    await page.getByLabel('Profile').selectOption('admin');
    await expect(shown).toHaveText([/d4/]);
    await expect(page.getByText('Nothing matches')).toBeHidden();
    await page.getByLabel('Severity').selectOption('risky');
    await expect(page.getByText('Nothing matches')).toBeVisible();
    await page.getByRole('button', { name: 'Clear the filters' }).press('Enter');
    await expect(shown).toHaveCount(4);
  });

  await test.step('Enter enlarges a picture, and Escape gives the focus back', async () => {
    await page.getByRole('button', { name: 'Enlarge: Old build' }).first().press('Enter');
    expect((await old.boundingBox()).width).toBeGreaterThan(1200);
    await page.keyboard.press('Escape');
    expect((await old.boundingBox()).width).toBeLessThan(640);
    await expect(page.getByRole('button', { name: 'Enlarge: Old build' }).first()).toBeFocused();
  });

  await test.step('Tab reaches the command', async () => {
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await expect(page.locator(':focus')).toHaveValue(/accept a1/);
  });

  await test.step('on a phone nothing overflows, and an enlarged picture shows the change', async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    expect((await now.boundingBox()).y).toBeGreaterThan((await old.boundingBox()).y);
    await first.getByRole('button', { name: 'Enlarge: Old build' }).click();
    expect((await old.boundingBox()).width).toBeGreaterThan(900);
    await expect(first.locator('rect').first()).toBeInViewport({ ratio: 1 });
    await expect(page.locator('dialog[open]').getByText('Old build, after the call')).toBeInViewport();
    await page.mouse.click(160, 600);
    await expect(page.locator('dialog[open]')).toHaveCount(0);
  });
  expect(outside.filter((url) => !url.startsWith('data:'))).toEqual([pathToFileURL(file).href]);
});
