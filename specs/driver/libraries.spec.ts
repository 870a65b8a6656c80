import { expect, namesOf, test } from './test.js';

test('React on @mcp-b/react-webmcp and @mcp-b/global', async ({ page, site, webmcp }) => {
  await page.goto((await site('react')).url);
  await expect(webmcp).toHaveTools(['addTodo', 'completeTodo', 'listTodos']);
  await expect(webmcp).toHaveTool('listTodos', { readOnly: true });
  const added = await webmcp.call('addTodo', { title: 'Buy milk' });
  expect(added.effects.seen.appeared.join()).toContain('Buy milk');
  expect(await webmcp.call('completeTodo', { id: added.value.id })).toHaveResult({ done: true });
  expect(await webmcp.attempt('addTodo', { title: '' }, { validate: false })).toHaveOutcome('refused');
});

test("a page's own implementation, with the tool shape reported for Chrome 160", async ({
  open,
  page,
  webmcp,
}) => {
  await open(`let runs = 0;
    const shape = (name, execute, source = window) => new (class {
      get name() { return name; }
      get title() { return null; }
      get description() { return 'Runs ' + name + '.'; }
      get inputSchema() { return null; }
      get annotations() { return null; }
      get source() { return source; }
      run = execute;
    })();
    Object.defineProperty(document, 'modelContext', { value: Object.assign(new EventTarget(), {
      getTools: async () => [
        shape('echo', (input) => JSON.stringify(input)),
        shape('lost', () => { runs++; document.body.removeChild(document.head); }),
        shape('foreign', () => 1, {}),
      ],
      executeTool: async (tool, input) => tool.run(input),
    }) });`);
  expect(await webmcp.tools()).toMatchObject([
    { name: 'echo', title: null, description: 'Runs echo.', inputSchema: null, readOnly: false },
    { name: 'lost' },
  ]);
  expect((await webmcp.call('echo', { a: 1 })).value).toEqual({ a: 1 });
  expect(await webmcp.attempt('lost', {}, { timeout: 1000 })).toHaveOutcome('threw');
  expect(await page.evaluate('runs')).toBe(1);
});

test('the older API is absent, as in current Chrome', async ({ open, page, webmcp }) => {
  await open(`tool('asks', (input, { client }) => client.requestUserInteraction(() => 1))`);
  const present = `['modelContext' in navigator, 'provideContext' in document.modelContext, 'unregisterTool' in document.modelContext]`;
  expect(await page.evaluate(present)).toEqual([false, false, false]);
  expect(await webmcp.attempt('asks')).toHaveOutcome('threw');
});

test.describe('with the older API', () => {
  test.use({ webmcpLegacy: true });

  test('each of its members works', async ({ open, page, webmcp }) => {
    await open(`const older = navigator.modelContext;
      const declare = (name, execute = () => name) => ({ name, description: name, execute });
      older.registerTool(declare('replaced'));
      older.provideContext({ tools: [
        declare('viaClient', (input, { client }) => client.requestUserInteraction(() => confirm('Sure?'))),
        declare('direct', (input, agent) => agent.requestUserInteraction(async () => 'asked')),
      ] });`);
    expect(namesOf(await webmcp.tools())).toEqual(['direct', 'viaClient']);
    expect((await webmcp.call('viaClient', {}, { dialog: 'accept' })).value).toBe(true);
    expect(await webmcp.call('direct')).toMatchObject({
      value: 'asked',
      effects: { dialogs: [{ type: 'interaction' }] },
    });
    await page.evaluate(`older.unregisterTool('direct')`);
    expect(namesOf(await webmcp.tools())).toEqual(['viaClient']);
    await page.evaluate(`older.provideContext({ tools: [declare('viaClient')] })`);
    expect((await webmcp.call('viaClient')).value).toBe('viaClient');
    await page.evaluate('older.clearContext()');
    expect(await webmcp.tools()).toEqual([]);
  });
});
