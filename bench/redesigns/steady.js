// Records and checks unchanged sites many times while every core is kept busy.
// Usage: npm run bench:steady [-- --helpdesk] [--recordings n] [--checks n]
import { mkdtempSync, readFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { check, record } from 'webmcp-harness';
import { helpdeskProject, onHelpdesk } from '../../fixtures-sites/helpdesk/project.js';
import { SITES, startSite } from '../../fixtures-sites/serve.js';

const { values } = parseArgs({
  options: {
    helpdesk: { type: 'boolean' },
    recordings: { type: 'string', default: '5' },
    checks: { type: 'string', default: '20' },
  },
});
const [recordings, checks] = [Number(values.recordings), Number(values.checks)];

async function measure(name, url, { recording, ...options }) {
  const folder = mkdtempSync(join(tmpdir(), 'steady-'));
  const files = Array.from({ length: recordings }, (_, index) => join(folder, `${index}.json`));
  for (const baseline of files) await record(url, { ...options, ...recording, baseline });
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  const same = texts.filter((text) => text === texts[0]).length;
  console.log(`${name}: ${same} of ${recordings} recordings in ${folder} have the bytes of the first`);

  let quiet = 0;
  for (let round = 0; round < checks; round++) {
    const { ok, changes, error } = await check(url, { ...options, baseline: files[0] });
    if (ok && changes.length === 0) quiet++;
    else console.error(error ?? changes);
  }
  console.log(`${name}: no change in ${quiet} of ${checks} checks`);
  if (quiet < checks || same < recordings) process.exitCode = 1;
}

function measureHelpdesk() {
  const options = { ...helpdeskProject({ scenarios: true }), recording: { explore: false, pages: 1 } };
  return onHelpdesk([], (url) => measure('helpdesk', url, options));
}

async function measureSmallSites() {
  for (const name of SITES) {
    const site = await startSite(name);
    const scenarios = fileURLToPath(new URL(`../../fixtures-sites/${name}/scenarios.yaml`, import.meta.url));
    const options = { allow: 'all', legacy: name === 'legacy', overlap: true, scenarios: [scenarios] };
    await measure(name, site.url, options).finally(() => site.close());
  }
}

const burners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
await (values.helpdesk ? measureHelpdesk() : measureSmallSites());
await Promise.all(burners.map((burner) => burner.terminate()));
