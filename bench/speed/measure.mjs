import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { serveFolder } from '../../dist/browser/serve.js';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const PEAK_MEMORY = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Gives each contender a turn in every round, so that a busy moment hits them all. A turn gives one sample or several. */
export async function interleave(rounds, contenders) {
  const names = Object.keys(contenders);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) samples[name].push(await contenders[name]());
  }
  return Object.fromEntries(names.map((name) => [name, summary(samples[name].flat())]));
}

function summary(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.round(share * (sorted.length - 1))];
  return { median: at(0.5), low: at(0.25), high: at(0.75) };
}

/** Runs a Node program to its end. A run that fails is no measurement. */
export async function node(args, options = {}, expectedCode = 0) {
  const child = spawn(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  if (code !== expectedCode)
    throw new Error(`${args.join(' ')} exited with ${code}:\n${(stdout + stderr).slice(-2000)}`);
  return { stdout, stderr };
}

/** The time and the peak memory of a Node program. */
export async function measured(args, options, expectedCode) {
  const start = performance.now();
  const { stderr } = await node(['--import', PEAK_MEMORY, ...args], options, expectedCode);
  return { ms: performance.now() - start, megabytes: Number(/^peak (\d+)/m.exec(stderr)[1]) / 1024 };
}

/** A page with `count` tools, each of which returns `result` for its `{a, b}`. */
export function pageOf(count, result = '({ sum: a + b })') {
  return `<!doctype html><title>Bench</title><h1>Sums</h1><script>
    const execute = async ({ a, b }) => ${result};
    const properties = { a: { type: 'number' }, b: { type: 'number' } };
    for (let n = 0; n < ${count}; n++) document.modelContext?.registerTool({
      name: 'add' + n, description: 'Adds two numbers.', execute,
      inputSchema: { type: 'object', properties, required: ['a', 'b'] }, annotations: { readOnlyHint: true },
    });
  </script>`;
}

/** Serves files from a temporary folder while `work` runs. */
export async function withFiles(files, work) {
  const folder = mkdtempSync(join(tmpdir(), 'webmcp-bench-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const served = await serveFolder(folder);
  try {
    return await work(served.url, folder);
  } finally {
    await served.close();
    rmSync(folder, { recursive: true });
  }
}
