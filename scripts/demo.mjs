// `npm start`: the main job on the example shop. It exits 0 only if each step ends as it should.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { styleText } from 'node:util';
import { shellQuote } from '../dist/util/text.js';
import { startSite } from '../fixtures-sites/serve.js';

const OUT = 'test-results/demo';
const baseline = ['--baseline', `${OUT}/webmcp.baseline.json`];
const FORGETS_TO_REMOVE = {
  file: 'actions.js',
  find: "api('DELETE', `cart/${encodeURIComponent(productId)}`)",
  replace: 'getCart()',
};
const sites = await Promise.all([
  ...['original', 'harmless', 'breaking'].map((variant) => startSite('shop', { variant })),
  startSite('shop', { edits: [FORGETS_TO_REMOVE] }),
]);
const [shop, harmless, breaking, buggy] = sites.map(({ url }) => url);

const STEPS = [
  {
    title: 'The audit finds a bug that was put into the shop, with no test and no baseline',
    expected: 1,
    args: ['audit', buggy, '--allow', 'write', '--html', `${OUT}/audit.html`],
  },
  { title: "The shop's tools", expected: 0, args: ['tools', shop] },
  {
    title: 'A scripted call, and what it did',
    expected: 0,
    args: ['call', shop, 'addToCart', '{"productId":"mug-1","quantity":2}'],
  },
  {
    title: "An agent run: a real model's, replayed on the live page with no key",
    expected: 0,
    args: ['run', shop, 'fixtures-sites/shop/agent-cart.yaml', '--replay', '--allow', 'write'],
  },
  {
    title: 'Record what the tools declare and do',
    expected: 0,
    args: [
      'record',
      shop,
      '--scenarios',
      'fixtures-sites/shop/scenarios.yaml',
      '--no-explore',
      '--overlap',
      ...baseline,
    ],
  },
  {
    title: 'A redesign with new layout, markup and copy passes',
    expected: 0,
    args: ['check', harmless, '--overlap', ...baseline],
  },
  {
    title: 'A redesign that changes no declaration, and breaks the tools, is caught',
    expected: 1,
    args: ['check', breaking, '--overlap', ...baseline, '--html', `${OUT}/report.html`],
  },
];

mkdirSync(OUT, { recursive: true });
for (const [index, { title, expected, args }] of STEPS.entries()) {
  console.log(
    `\n${styleText('bold', `${index + 1}. ${title}`)}\n$ webmcp-harness ${args.map(shellQuote).join(' ')}\n`,
  );
  const [code] = await once(
    spawn(process.execPath, ['dist/cli/main.js', ...args], { stdio: 'inherit' }),
    'close',
  );
  if (code === expected) continue;
  console.error(`\nThat step should have exited with ${expected}, not ${code}.`);
  process.exitCode = 1;
  break;
}
await Promise.all(sites.map((site) => site.close()));
if (!process.exitCode)
  console.log(`\nAll went as expected. ${OUT}/report.html has pictures of the broken calls.`);
