// Measures the harness beside its rivals, in one run. See docs/speed.md.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { measureCalls, measureLeak } from './calls.mjs';
import { measureFloor, measureRecordAndCheck, measureRedCheck, measureWatch } from './helpdesk.mjs';
import { measureLargePage } from './large-pages.mjs';
import { measureRedRun } from './large-results.mjs';
import { measureMap } from './large-sites.mjs';
import { CLI } from './measure.mjs';
import { measureCompare, measureEvals, measureFixture } from './processes.mjs';
import { measureBesideReleased } from './released.mjs';

const { values: given, positionals } = parseArgs({
  options: Object.fromEntries(
    ['site', 'evals', 'rival', 'released', 'rounds'].map((name) => [name, { type: 'string' }]),
  ),
  allowPositionals: true,
});

const roundsOr = (usual) => Number(given.rounds ?? usual);
const figure = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
const spread = ({ median, low, high }) => `${figure(median)} (${figure(low)} to ${figure(high)})`;
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function table(...headings) {
  console.log();
  row(...headings);
  row(...headings.map(() => '---'));
}

function judged(goal, holds) {
  if (!holds) process.exitCode = 1;
  return `${goal}: ${holds ? 'met' : 'MISSED'}`;
}

function faster(work, ours, beside, theirs, times) {
  const ratio = theirs.median / ours.median;
  row(
    work,
    spread(ours),
    beside,
    spread(theirs),
    `${figure(ratio)} times faster`,
    judged(`${times} times`, ratio >= times),
  );
}

/** A row for a figure that may be at most so many times another. `write` gives a figure's text. */
function compared(write, valueOf = (value) => value) {
  return (work, ours, beside, theirs, most) => {
    const ratio = valueOf(ours) / valueOf(theirs);
    const goal = most ? judged(`at most ${most}`, ratio <= most) : 'none';
    row(work, write(ours), beside, write(theirs), `${figure(ratio)} times as much`, goal);
  };
}

const within = compared(spread, ({ median }) => median);

function unmeasured(work, beside, flags) {
  row(work, '', beside, '', '', `not measured: needs ${flags}`);
}

const RACES = {
  async calls() {
    const few = await measureCalls(10, 50);
    const many = await measureCalls(1000, 10);
    faster('One call, 10 tools', few.ours, '`page.webmcp.callTool`', few.playwright, 2);
    faster('One call, 1,000 tools', many.ours, '`page.webmcp.callTool`', many.playwright, 20);
    within('One call', few.ours, 'CDP `WebMCP.invokeTool`', few.cdp, 2);
    within('One call with effects', few.effects, 'ours without', few.ours);
  },
  async pages() {
    for (const elements of [10_000, 100_000]) {
      const { ours, aria, first, fitsTimeout } = await measureLargePage(elements, roundsOr(5));
      const size = `${figure(elements)} elements`;
      within(`A call that changes one line, ${size}`, ours, '`ariaSnapshot`', aria, 0.5);
      row(
        `The first such call, ${size}`,
        figure(first),
        '',
        '',
        '',
        judged('ok with a timeout of 100 ms', fitsTimeout),
      );
    }
  },
  async fixture() {
    const { ours, plain, lean } = await measureFixture(roundsOr(4));
    within('A test with the fixture', ours, 'the test without it, with equal browser flags', lean, 1.15);
    within('A test with the fixture', ours, "the test without it, with Playwright's own flags", plain);
  },
  async released() {
    if (!given.released) return unmeasured('`record` and `check`', 'a released build', '--released');
    const { record, check } = await measureBesideReleased(given.released, roundsOr(5));
    within('`record` of the shop', record.ours, 'the released build', record.released, 2.5);
    within('A passing `check` of the shop', check.ours, 'the released build', check.released, 1.25);
  },
  async evals() {
    if (!given.site || !given.evals || !given.rival)
      return unmeasured('`run --no-model`', '`webmcp-evals smoke`', '--site, --evals and --rival');
    const { ours, rival } = await measureEvals(given, roundsOr(3));
    faster('`run --no-model`', ours, '`webmcp-evals smoke`', rival, 3);
  },
};

async function helpdesk() {
  table('On the help desk', 'Ours', 'Beside', 'Theirs', 'Ratio', 'Goal');
  if (!given.released) return unmeasured('The daily loop', 'a released build', '--released');
  const time = compared((ms) => `${figure(ms / 1000)} s`);
  const memory = compared((megabytes) => `${figure(megabytes)} MB`);
  const count = compared((calls) => `${calls} calls`);
  const callsOf = ({ journeys }) => journeys.flatMap(({ steps }) => steps.filter(({ call }) => call)).length;
  const ours = await measureRecordAndCheck(CLI);
  const theirs = await measureRecordAndCheck(resolve(given.released, 'dist/cli/main.js'));
  count('The baseline', callsOf(ours), 'the release', callsOf(theirs));
  for (const [command, most] of Object.entries({ record: 0.4, check: 0.7 })) {
    time(`\`${command}\``, ours[command].ms, 'the release', theirs[command].ms, most);
    memory(
      `Node's peak memory in \`${command}\``,
      ours[command].megabytes,
      'the release',
      theirs[command].megabytes,
      1,
    );
  }
  const floor = await measureFloor(ours);
  time('`record`', ours.record.ms, 'its page loads and calls, twice', 2 * floor);
  time('`check`', ours.check.ms, 'its page loads and calls', floor);
  // This break takes away what four tools show, so a check has much to wait for.
  const red = await measureRedCheck(ours.project, 'push no longer drawn');
  time('A red `check`', red, 'a passing one', ours.check.ms, 1.5);
  // The writing tools with the shortest, the middle and the longest journeys.
  for (const tool of ['postTeamNote', 'createTicket', 'addComment']) {
    const ms = await measureWatch(ours.project, tool);
    time(`\`check --watch --tool ${tool}\``, ms, "the release's `check`", theirs.check.ms, 0.2);
  }
}

async function scaling() {
  table('`compare` at ten times the', 'Time, ms', 'Peak memory of Node, MB', 'Goal');
  for (const [size, count] of Object.entries({ tools: 300, journeys: 2, rows: 5000 })) {
    const small = await measureCompare({ [size]: count });
    const large = await measureCompare({ [size]: 10 * count });
    const growth = (key) => `${figure(small[key])} to ${figure(large[key])}`;
    const holds = large.ms <= 10 * small.ms && large.megabytes <= 10 * small.megabytes;
    const label = `${size === 'rows' ? 'rows in a result' : size}, from ${figure(count)}`;
    row(label, growth('ms'), growth('megabytes'), judged('at most tenfold', holds));
  }
}

async function size() {
  table('`record` and a red `check` at ten times the', 'Time, ms', 'Goal');
  for (const [label, rows, onScreen, most] of [
    ['answer, from 500 kB', 5000, false, 8],
    ['rows on screen, from 100', 100, true, 3],
  ]) {
    const small = await measureRedRun({ rows, onScreen });
    const large = await measureRedRun({ rows: 10 * rows, onScreen });
    row(
      label,
      `${figure(small)} to ${figure(large)}`,
      judged(`at most ${most} times`, large <= most * small),
    );
  }
}

async function map() {
  table('`map` at ten times the', 'Time, ms', 'Goal');
  const [small, large] = [await measureMap(50), await measureMap(500)];
  row(
    'pages, from 50',
    `${figure(small)} to ${figure(large)}`,
    judged('at most tenfold', large <= 10 * small),
  );
}

async function leaks() {
  table('Left in the page by', 'Heap, kB', 'Nodes', 'Listeners', 'Goal');
  for (const [calls, effects] of [
    [10_000, false],
    [2000, true],
  ]) {
    const { bytes, nodes, listeners } = await measureLeak(calls, effects);
    // The engine's own tables grow and shrink by about 100 kB, however many calls are made.
    const holds = bytes < 200_000 && nodes <= 0 && listeners <= 0;
    const label = `${figure(calls)} calls${effects ? ' with effects' : ''}`;
    row(
      label,
      figure(bytes / 1000),
      nodes,
      listeners,
      judged('under 200 kB, and no node or listener', holds),
    );
  }
}

const parts = { ...RACES, helpdesk, scaling, size, map, leaks };
const chosen = Object.keys(parts).filter((name) => positionals.length === 0 || positionals.includes(name));
if (chosen.length < positionals.length) {
  console.error(`The parts are: ${Object.keys(parts).join(', ')}.`);
  process.exit(2);
}
console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. Medians, with quartiles.`,
);
if (chosen[0] in RACES) table('Work', 'Ours, ms', 'Beside', 'Theirs, ms', 'Ratio', 'Goal');
for (const name of chosen) await parts[name]();
