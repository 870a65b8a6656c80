// Scores the check on model-labelled redesigns of the fixture sites. Usage: npm run bench:redesigns [-- --keep] [--only scenario|explorer] [site...]
import { parseArgs } from 'node:util';
import { fileURLToPath } from 'node:url';
import { table } from '../../dist/report/table.js';
import { withSessions } from '../../dist/session/session.js';
import { SITES, startSite } from '../../fixtures-sites/serve.js';
import { keepObservations } from './observations.js';
import { CHECKS, record, verdicts } from './score.js';

const { values, positionals } = parseArgs({
  options: { keep: { type: 'boolean' }, only: { type: 'string', default: '' } },
  allowPositionals: true,
});
const SOURCES = ['scenario files', 'explorer alone'].filter((source) => source.startsWith(values.only));

async function scoreSite(name, source) {
  const { default: cases } = await import(`./cases/${name}.js`);
  const explore = source === 'explorer alone';
  const scenarios = explore
    ? []
    : [fileURLToPath(new URL(`../../fixtures-sites/${name}/scenarios.yaml`, import.meta.url))];
  // Each redesign has a server of its own, and the shop keeps its state by session.
  const settings = { allow: 'all', legacy: name === 'legacy', overlap: true, scenarios };
  const sites = await Promise.all([{}, ...cases].map(({ edits }) => startSite(name, { edits })));
  try {
    return await withSessions(
      sites.map(({ url }) => url),
      settings,
      async (original, ...redesigns) => {
        const { baseline, runs } = await record(original, explore);
        const found = await Promise.all(redesigns.map((session) => verdicts(session, baseline)));
        const observed = cases.map(({ name, label }, index) => ({
          name,
          label,
          observed: found[index].observed,
        }));
        if (values.keep && !explore) keepObservations(name, { runs, redesigns: observed });
        return cases.map((one, index) => ({ ...one, site: name, source, ...found[index] }));
      },
    );
  } finally {
    await Promise.all(sites.map((site) => site.close()));
  }
}

const scored = [];
for (const name of positionals.length > 0 ? positionals : SITES) {
  for (const source of SOURCES) {
    console.error(`${name}, ${source}`);
    scored.push(...(await scoreSite(name, source)));
  }
}

const share = (source, label, check) => {
  const cases = scored.filter((one) => one.source === source && one.label === label);
  return `${cases.filter(({ red }) => red[check]).length} of ${cases.length}`;
};
const rows = SOURCES.flatMap((source) =>
  CHECKS.map((check) => [source, check, share(source, 'breaking', check), share(source, 'harmless', check)]),
);
console.log(table([['Journeys from', 'Check', 'Breaking caught', 'False alarms'], ...rows]));
for (const { site, source, name, label, red, failing } of scored) {
  if (red.full === (label === 'breaking')) continue;
  console.log(`${red.full ? 'False alarm' : 'Missed'} (${source}): ${site}, ${name}`);
  for (const { kind, tool, message } of failing) console.log(`  ${kind} ${tool}: ${message}`);
}
