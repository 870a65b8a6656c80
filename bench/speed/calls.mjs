import assert from 'node:assert/strict';
import { attach, launch } from 'webmcp-harness';
import { interleave, pageOf, timed, withFiles } from './measure.mjs';

const TOOL = 'add7';
const INPUT = { a: 1, b: 2 };

async function ours(browser, url, effects) {
  const webmcp = await attach(await browser.newPage(), { runtime: 'native', effects });
  await webmcp.page.goto(url);
  return { page: webmcp.page, call: async () => (await webmcp.call(TOOL, INPUT)).value };
}

async function playwrights(browser, url) {
  const page = await browser.newPage();
  await page.goto(url);
  return { page, call: () => page.webmcp.callTool(TOOL, INPUT) };
}

async function rawCdp(browser, url) {
  const page = await browser.newPage();
  const cdp = await page.context().newCDPSession(page);
  await page.goto(url);
  await cdp.send('WebMCP.enable');
  const frameId = (await cdp.send('Page.getFrameTree')).frameTree.frame.id;
  const call = async () => {
    const responded = new Promise((resolve) => cdp.once('WebMCP.toolResponded', resolve));
    await cdp.send('WebMCP.invokeTool', { frameId, toolName: TOOL, input: INPUT });
    return (await responded).output;
  };
  return { page, call };
}

async function withBrowser(tools, work) {
  // Playwright's `page.webmcp` insists on this flag.
  const browser = await launch({ args: ['--enable-features=WebMCP'] });
  try {
    return await withFiles({ 'index.html': pageOf(tools) }, (url) => work(browser, url));
  } finally {
    await browser.close();
  }
}

/** The time of one call, by each contender, on a page with so many tools. */
export function measureCalls(tools, rounds) {
  return withBrowser(tools, async (browser, url) => {
    const contenders = {
      ours: await ours(browser, url, false),
      effects: await ours(browser, url, true),
      playwright: await playwrights(browser, url),
      cdp: await rawCdp(browser, url),
    };
    for (const { call } of Object.values(contenders)) assert.match(JSON.stringify(await call()), /sum\W+3/);
    const turn =
      ({ call }) =>
      async () => {
        const samples = [];
        while (samples.length < 10) samples.push(await timed(call));
        return samples;
      };
    const turns = Object.fromEntries(Object.entries(contenders).map(([name, one]) => [name, turn(one)]));
    await interleave(rounds / 5, turns);
    return await interleave(rounds, turns);
  });
}

/** What the page holds on to after so many more calls, once its code is warm and its garbage collected. */
export function measureLeak(calls, effects) {
  return withBrowser(10, async (browser, url) => {
    const { page, call } = await ours(browser, url, effects);
    const cdp = await page.context().newCDPSession(page);
    const holdingsAfter = async (count) => {
      for (let done = 0; done < count; done++) await call();
      for (let pass = 0; pass < 3; pass++) await cdp.send('HeapProfiler.collectGarbage');
      const { usedSize, embedderHeapUsedSize } = await cdp.send('Runtime.getHeapUsage');
      return { bytes: usedSize + embedderHeapUsedSize, ...(await cdp.send('Memory.getDOMCounters')) };
    };
    const before = await holdingsAfter(1000);
    const after = await holdingsAfter(calls);
    const growth = (key) => after[key] - before[key];
    return { bytes: growth('bytes'), nodes: growth('nodes'), listeners: growth('jsEventListeners') };
  });
}
