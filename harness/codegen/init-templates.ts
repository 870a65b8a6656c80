import { stringify } from 'yaml';
import type { Config } from '../config/config.js';
import { isObject, type Json, type JsonObject } from '../util/json.js';
import { unicodeEscape } from '../util/text.js';
import { OWN_TEST_FOLDER } from './init-project.js';

/** A call that worked on a fresh page. */
export interface Example {
  tool: string;
  /** The page that offers it, unless the target does. */
  path?: string;
  input: JsonObject;
  options: JsonObject;
  /** What `toHaveResult` should expect, when its results had anything in common. */
  shape: Json | undefined;
  /** It returned a list that was not empty. */
  hasItems: boolean;
}

export interface TestPlan {
  target: string;
  use: JsonObject;
  tools: { name: string; pattern: JsonObject }[];
  examples: Example[];
  untested: { tool: string; reason: string }[];
}

const CHROMIUM_ONLY =
  "test.skip(({ browserName }) => browserName !== 'chromium', 'WebMCP is tested in Chromium.');";

/** A value as source code on one line. Whatever a page put in it stays text. */
function literal(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (isObject(value)) {
    const keyOf = (key: string) =>
      key === '__proto__' ? `['${key}']` : /^[\w$]+$/.test(key) && !/^\d/.test(key) ? key : literal(key);
    const entries = Object.entries(value).map(([key, item]) => `${keyOf(key)}: ${literal(item)}`);
    return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
  }
  const json = JSON.stringify(value).replace(/[\u2028\u2029]/g, unicodeEscape);
  return typeof value === 'string' && !value.includes("'") ? `'${json.slice(1, -1)}'` : json;
}

/** Empty objects at the end are left out. */
function argumentsOf(name: string, ...objects: JsonObject[]): string {
  const count = objects.findLastIndex((object) => Object.keys(object).length > 0) + 1;
  return [name, ...objects.slice(0, count)].map(literal).join(', ');
}

function exampleTest({ tool, path, input, options, shape, hasItems }: Example): string {
  const checks = [
    shape === undefined
      ? "expect(call).toHaveOutcome('ok');"
      : `expect(call).toHaveResult(${literal(shape)});`,
    ...(hasItems ? ['expect(call.value).not.toHaveLength(0);'] : []),
  ];
  const opening = path ? `  await page.goto(new URL(${literal(path)}, page.url()).href);\n` : '';
  return `test(${literal(`${tool} answers`)}, async ({ ${path ? 'page, ' : ''}webmcp }) => {
${opening}  const call = await webmcp.call(${argumentsOf(tool, input, options)});
  ${checks.join('\n  ')}
});`;
}

const urlOf = (target: string) => (/^https?:/i.test(target) ? new URL(target) : undefined);

/** A site at a URL is looked for at the project's `baseURL` first, so the test follows it to a preview. */
function openingHook(target: string): string {
  const url = urlOf(target);
  const path = url ? url.pathname + url.search + url.hash : '';
  const place = url ? `new URL(${literal(path)}, baseURL ?? ${literal(url.origin)}).href` : literal(target);
  return `test.beforeEach(async ({ webmcp${url ? ', baseURL' : ''} }) => {\n  await gotoTarget(webmcp, ${place});\n});`;
}

export function siteTest({ target, use, tools, examples, untested }: TestPlan): string {
  const todo = untested.map(({ tool, reason }) =>
    `//   ${tool}: ${reason}`.replace(/[\p{Cc}\u2028\u2029]/gu, ' '),
  );
  const blocks = [
    "import { expect, gotoTarget, test } from 'webmcp-harness';",
    CHROMIUM_ONLY,
    Object.keys(use).length > 0 && `test.use(${literal(use)});`,
    openingHook(target),
    tools.length > 0 &&
      `test('the page offers its tools', async ({ webmcp }) => {
${tools.map(({ name, pattern }) => `  await expect(webmcp).toHaveTool(${argumentsOf(name, pattern)});`).join('\n')}
});`,
    ...examples.map(exampleTest),
    todo.length > 0 && ['// These tools have no test yet:', ...todo].join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export const SAMPLE_TEST = `import { expect, test } from 'webmcp-harness';

${CHROMIUM_ONLY}

// A stand-in for your site. For a test of the real one, delete this file and run:
//   npx webmcp-harness init <URL or folder>
const PAGE = \`<script>
  document.modelContext?.registerTool({
    name: 'greet',
    description: 'Greet a visitor by name.',
    inputSchema: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
    annotations: { readOnlyHint: true },
    execute: ({ name }) => ({ greeting: 'Hello, ' + name }),
  });
</script>\`;

test('greet answers', async ({ page, webmcp }) => {
  await page.route('http://localhost/**', (route) => route.fulfill({ contentType: 'text/html', body: PAGE }));
  await page.goto('http://localhost/');
  await expect(webmcp).toHaveTool('greet', { readOnly: true });

  const call = await webmcp.call('greet', { name: 'Ada' });
  expect(call.value).toEqual({ greeting: 'Hello, Ada' });
});
`;

export function playwrightConfig(target: string | undefined): string {
  const url = urlOf(target ?? '');
  const use = url ? `  use: { baseURL: ${literal(url.origin + url.pathname)} },\n` : '';
  return `import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '${OWN_TEST_FOLDER}',
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['webmcp-harness/reporter']],
${use}});
`;
}

export function harnessConfig(kept: Config): string {
  const given = Object.values(kept).some((value) => value !== undefined) ? stringify(kept) : '';
  return `# yaml-language-server: $schema=node_modules/webmcp-harness/schemas/config.json
${given}
# Which calls the explorer and a model may make: read, write or all.
# allow: read

# Tools that they never call.
# deny: [deleteAccount]

# Audit rules to regrade: error, warning or off.
# rules:
#   missing-description: error
`;
}
