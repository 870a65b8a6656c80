// Checks each unchanged fixture site many times while every core is kept busy. Usage: npm run bench:steady [rounds]
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { checkBaseline } from '../../dist/baseline/check/check.js';
import { baselineText } from '../../dist/baseline/format/file.js';
import { withSession } from '../../dist/session/session.js';
import { SITES, startSite } from '../../fixtures-sites/serve.js';
import { record } from './score.js';

const rounds = Number(process.argv[2] ?? 20);
const burners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));

for (const name of SITES) {
  const site = await startSite(name);
  const scenarios = [fileURLToPath(new URL(`../../fixtures-sites/${name}/scenarios.yaml`, import.meta.url))];
  await withSession(
    site.url,
    { allow: 'all', legacy: name === 'legacy', overlap: true, scenarios },
    async (session) => {
      const { baseline } = await record(session, true);
      const sameBytes = baselineText(baseline) === baselineText((await record(session, true)).baseline);
      let quiet = 0;
      for (let round = 0; round < rounds; round++) {
        const { ok, changes, error } = await checkBaseline(session, baseline, baseline.journeys);
        if (ok && changes.length === 0) quiet++;
        else console.error(error ?? changes);
      }
      console.log(
        `${name}: no change in ${quiet} of ${rounds} checks; a second recording ${sameBytes ? 'has the same bytes' : 'DIFFERS'}`,
      );
      if (quiet < rounds || !sameBytes) process.exitCode = 1;
    },
  );
  await site.close();
}
await Promise.all(burners.map((burner) => burner.terminate()));
