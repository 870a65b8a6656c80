// Scores `data: live` on the help desk with no reset, while other people add, edit and delete tickets between runs.
// Usage: npm run bench:live [-- --checks n] [pattern of the breaking redesigns' names]
import { createRequire } from 'node:module';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { check, record } from 'webmcp-harness';
import { helpdeskProject } from '../../fixtures-sites/helpdesk/project.js';
import { REDESIGNS } from '../../fixtures-sites/helpdesk/redesigns/index.js';
import { startHelpdesk } from '../../fixtures-sites/helpdesk/start.js';

const { values, positionals } = parseArgs({
  options: { checks: { type: 'string', default: '20' } },
  allowPositionals: true,
});
const options = { ...helpdeskProject({ live: true }), profile: 'admin' };
const fromHelpdesk = createRequire(new URL('../../fixtures-sites/helpdesk/', import.meta.url));

function inDatabase({ database }, work) {
  const db = new (fromHelpdesk('node-sqlite3-wasm').Database)(database);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** Adds a ticket, edits one and deletes one. Each round picks others. */
function otherPeopleWork(site, round) {
  inDatabase(site, (db) => {
    const ids = db.all('SELECT id FROM tickets ORDER BY id').map(({ id }) => id);
    const now = new Date().toISOString();
    const status = ['open', 'pending', 'closed'][round % 3];
    const next = `HD-${Number(ids.at(-1).slice(3)) + 1}`;
    const added = [next, `Parcel ${round} is late`, 'It has not come.', 'kim@example.test', 'open', 'high'];
    db.run('INSERT INTO tickets VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?)', [...added, now, now]);
    const edited = [`Refund ${round} is missing`, status, now, ids[(round * 3 + 1) % ids.length]];
    db.run('UPDATE tickets SET subject = ?, status = ?, updatedAt = ? WHERE id = ?', edited);
    db.run('DELETE FROM tickets WHERE id = ?', [ids[(round * 7) % ids.length]]);
  });
}

const rowsOf = (site) =>
  inDatabase(site, (db) =>
    ['users', 'settings', 'tickets', 'comments'].flatMap((table) => db.all(`SELECT * FROM ${table}`)),
  );

const [harmed, left] = [[], []];

/** Runs the harness, and notes the rows that it changed and those that it left behind. */
async function watched(site, work) {
  const before = rowsOf(site);
  const result = await work();
  const after = rowsOf(site);
  const lacking = (rows, others) => rows.filter((row) => !others.some((one) => isDeepStrictEqual(one, row)));
  harmed.push(...lacking(before, after));
  left.push(...lacking(after, before));
  return result;
}

function tell(label, { changes, error }) {
  const failing = changes.filter(({ severity }) => severity !== 'safe');
  console.log(`${error ? `error: ${error.message}` : failing.length > 0 ? 'red  ' : 'green'}  ${label}`);
  for (const { kind, tool, message } of failing.slice(0, 3))
    console.log(`         ${kind} ${tool}: ${message}`);
}

const site = await startHelpdesk();
const { summary, notes } = await watched(site, () => record(site.url, options));
console.log([summary, ...notes, options.baseline].join('\n'));
let quiet = 0;
for (let round = 0; round < Number(values.checks); round++) {
  otherPeopleWork(site, round);
  const result = await watched(site, () => check(site.url, options));
  tell(`check ${round + 1}`, result);
  if (result.ok) quiet++;
}
await site.close();
console.log(`No alarm in ${quiet} of ${values.checks} checks.`);
console.log(`Rows that were there and changed: ${harmed.length}. Rows left behind: ${left.length}.`);
for (const row of harmed) console.log(JSON.stringify(row));

const pattern = new RegExp(positionals[0] ?? '');
const breaks = REDESIGNS.filter(
  ({ name, label, profile }) => label === 'breaking' && !profile && pattern.test(name),
);
let caught = 0;
for (const [round, { name, edits }] of breaks.entries()) {
  const redesigned = await startHelpdesk({ edits });
  otherPeopleWork(redesigned, round);
  const result = await check(redesigned.url, options).finally(redesigned.close);
  tell(name, result);
  if (!result.ok && !result.error) caught++;
}
console.log(`Caught ${caught} of ${breaks.length} breaking redesigns.`);
if (quiet < Number(values.checks) || harmed.length > 0 || caught < 0.7 * breaks.length) process.exitCode = 1;
