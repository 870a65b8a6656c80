// Scores the check on the model-labelled redesigns of the Next.js site.
// Usage: npm run bench:helpdesk [-- --scenarios] [--baseline file] [--jobs n] [pattern of names]
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import pLimit from 'p-limit';
import { check, record } from 'webmcp-harness';
import { helpdeskProject, onHelpdesk } from '../../fixtures-sites/helpdesk/project.js';
import { REDESIGNS } from '../../fixtures-sites/helpdesk/redesigns/index.js';

const { values, positionals } = parseArgs({
  options: {
    scenarios: { type: 'boolean' },
    baseline: { type: 'string' },
    jobs: { type: 'string', default: '2' },
  },
  allowPositionals: true,
});
const project = helpdeskProject(values);
const options = { ...project, baseline: values.baseline ?? project.baseline };
if (!existsSync(options.baseline)) {
  const { summary } = await onHelpdesk([], (url) =>
    record(url, { ...options, explore: !values.scenarios, pages: values.scenarios ? 1 : undefined }),
  );
  console.log(summary);
}

async function score({ name, label, edits, profile = 'admin' }) {
  const { changes, error } = await onHelpdesk(edits, (url) => check(url, { ...options, profile }));
  const failing = changes.filter(({ severity }) => severity !== 'safe');
  const isRight = !error && failing.length > 0 === (label === 'breaking');
  console.log(`${isRight ? 'right' : 'WRONG'}  ${label}  ${name}${error ? `: ${error.message}` : ''}`);
  for (const { kind, tool, message } of failing.slice(0, 3))
    console.log(`         ${kind} ${tool}: ${message}`);
  return { label, isRight };
}

const pattern = new RegExp(positionals[0] ?? '');
const picked = REDESIGNS.filter(
  ({ name, label, profile }) => pattern.test(`${label} ${name}`) && !(values.scenarios && profile),
);
const limit = pLimit(Number(values.jobs));
const scored = await Promise.all(picked.map((redesign) => limit(score, redesign)));
for (const label of ['breaking', 'harmless']) {
  const cases = scored.filter((one) => one.label === label);
  console.log(`${label}: ${cases.filter(({ isRight }) => isRight).length} of ${cases.length} judged rightly`);
}
