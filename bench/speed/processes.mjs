import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findBrowser } from '../../dist/browser/find.js';
import { serveFolder } from '../../dist/browser/serve.js';
import { CLI, interleave, measured, node, pageOf, timed, withFiles } from './measure.mjs';

const RUNNER = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js');

/** The time of one Playwright test, set-up and tear-down included. */
export function measureFixture(rounds) {
  return withFiles({ 'index.html': pageOf(10) }, (url, folder) => {
    const durationsOf = (file, env) => async () => {
      const { stdout } = await node([RUNNER, 'test', file, '--output', join(folder, 'results')], {
        cwd: fileURLToPath(new URL('fixture', import.meta.url)),
        env: { ...process.env, ...env, BENCH_URL: url },
      });
      // The first test warms the browser up.
      const [, ...specs] = JSON.parse(stdout).suites[0].specs;
      return specs.map(({ tests }) => tests[0].results[0].duration);
    };
    return interleave(rounds, {
      ours: durationsOf('with.spec'),
      plain: durationsOf('without.spec'),
      lean: durationsOf('without.spec', { BENCH_LEAN: '1' }),
    });
  });
}

/** Both runners, as whole processes, on one site and one `evals.json`. Ours serves the folder itself. */
export async function measureEvals({ site, evals, rival }, rounds) {
  const served = await serveFolder(site);
  const env = { ...process.env, WEBMCP_BROWSER: findBrowser().path };
  const run =
    (...args) =>
    () =>
      timed(() => node(args, { env }));
  try {
    return await interleave(rounds, {
      ours: run(CLI, 'run', site, evals, '--no-model'),
      rival: run(resolve(rival), 'smoke', '--url', served.url, '--evals', evals),
    });
  } finally {
    await served.close();
  }
}

const scenariosOf = (count) =>
  JSON.stringify({
    scenarios: Array.from({ length: count }, (_, a) => ({
      name: `sum ${a}`,
      steps: [{ call: 'add0', input: { a, b: 2 } }],
    })),
  });

/** The time and the peak memory of `compare`, which records a site and checks it. */
export function measureCompare({ tools = 1, journeys = 1, rows = 1 }) {
  const result = `Array.from({ length: ${rows} }, (_, n) => ({ name: 'Row ' + n, sum: a + b + n }))`;
  const files = { 'index.html': pageOf(tools, result), 'scenarios.json': scenariosOf(journeys) };
  const args = [CLI, 'compare', '.', '.', '--scenarios', 'scenarios.json', '--no-explore'];
  return withFiles(files, (_, cwd) => measured(args, { cwd }));
}
