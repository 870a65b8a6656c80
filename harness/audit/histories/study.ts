// The one probe behind the rules about histories. It runs once, whichever of them asks first.
import { eventOfAction } from '../../properties/history.js';
import { isCall } from '../../records/journey.js';
import { groupBy, uniqueBy } from '../../util/lists.js';
import type { Observation } from '../finding.js';
import type { Prober } from '../prober.js';
import { Planner } from './planner.js';
import { scenarioOf } from './scenario.js';
import { type Script, ScriptPlayer, type PlayedMove, playedCall } from './script.js';
import { movesUpTo, type Counterexample, Shrinker } from './shrink.js';
import { verdictsOf } from './verdicts.js';

const ABOUT_ONE_READ = ['row-asked-for', 'filter', 'order', 'count', 'limit'];
const ABOUT_WRITES = [
  'made-then-found',
  'changed-only-that',
  'removed-then-gone',
  'moves-by-same-amount',
  'same-after-reload',
  'done-when-it-answers',
  'stale-page',
];
/** One tool may contradict a rule in several ways, of which some do not show again. */
const MOST_TRIES = 2;

export interface Study {
  observations: (Observation & { rule: string })[];
  /** The rules that had something to judge. */
  judged: Set<string>;
}

async function scriptsFor(prober: Prober, planner: Planner): Promise<Script[]> {
  const isOn = (...ids: string[]) => ids.some((id) => prober.rules.includes(id));
  return [
    ...(isOn(...ABOUT_ONE_READ, 'broken-answer') ? planner.reads() : []),
    ...(isOn(...ABOUT_WRITES) ? planner.writes() : []),
    ...(isOn('unknown-id-accepted') ? planner.unknownIds() : []),
    ...(isOn('dead-link') ? planner.links() : []),
    ...(isOn('same-after-reload') ? await planner.personSteps() : []),
    ...(isOn('one-profiles-own') ? planner.profiles() : []),
  ];
}

/** The explorer's journeys, which have been run already. */
function explored({ journeys }: Prober): Omit<Counterexample, 'verdict'>[] {
  return journeys.map(({ page, moves }) => ({
    script: { page, moves: [] },
    run: moves.flatMap((move): PlayedMove | [] => {
      if (move.call) return playedCall(move, move.call);
      return isCall(move.step) ? [] : { move: { step: move.step }, event: eventOfAction(move.step) };
    }),
  }));
}

async function run(prober: Prober): Promise<Study> {
  const { sharesData = false, isFolder, profile } = prober.bounds;
  const [planner, player] = [new Planner(prober), new ScriptPlayer(prober)];
  const runs: Omit<Counterexample, 'verdict'>[] = [];
  for (const script of await scriptsFor(prober, planner))
    runs.push({ script, run: await player.play(script) });
  const counterexamples = [...runs, ...explored(prober)]
    .flatMap((one) => verdictsOf(one.run).map((verdict) => ({ ...one, verdict })))
    .filter(({ verdict }) => prober.rules.includes(verdict.rule));

  const shrinker = new Shrinker(player, sharesData);
  const staleReads = new Set<string | null>();
  const settle = async (counterexample: Counterexample): Promise<Counterexample | string> => {
    const { rule, unchangedRead } = counterexample.verdict;
    if (unchangedRead && staleReads.has(unchangedRead))
      return `The cause may only be that ${unchangedRead} gives stale answers until a reload.`;
    if (
      rule === 'dead-link' &&
      isFolder &&
      !/\.html?$/.test(counterexample.run[counterexample.verdict.at]?.path ?? '')
    )
      return "The target is a folder, which has no files for a router's paths. Audit the running site to be sure.";
    const reason = planner.whyNotRepeatable(counterexample.script.other ? [] : movesUpTo(counterexample));
    return reason
      ? `It was seen once, and not tried again: ${reason}.`
      : await shrinker.confirm(counterexample);
  };

  // A read with stale answers makes every write look wrong, so those failures are confirmed first.
  const rank = ({ verdict }: Counterexample) =>
    Number(verdict.rule !== 'same-after-reload') + Number(Boolean(verdict.doubt));
  const suspects = counterexamples.filter(({ verdict }) => !verdict.holds).sort((a, b) => rank(a) - rank(b));
  const observations: Study['observations'] = [];
  for (const alike of groupBy(suspects, ({ verdict }) => `${verdict.rule} ${verdict.tool}`).values()) {
    const ways = uniqueBy(alike, ({ verdict }) => verdict.key);
    let settled: Counterexample | string = '';
    let seen = ways[0] as Counterexample;
    for (seen of ways.slice(0, MOST_TRIES)) {
      settled = await settle(seen);
      if (typeof settled !== 'string') break;
    }
    const { script, verdict } = typeof settled === 'string' ? seen : settled;
    const { rule, tool, input, doubt } = verdict;
    const message = script.other
      ? `${verdict.message} The profile ${profile} made it, and the profile ${script.other.profile} asked for it.`
      : verdict.message;
    if (typeof settled === 'string') {
      observations.push({ rule, tool, message: `${message} ${settled}`, doubt: 'undecided' });
      continue;
    }
    if (rule === 'same-after-reload') staleReads.add(tool);
    const scenario = scenarioOf(settled, profile);
    const proof = scenario ? { scenario } : { input };
    observations.push({ rule, tool, message, doubt, page: script.page.path, ...proof });
  }

  const rule = ABOUT_WRITES.find((id) => prober.rules.includes(id)) ?? '';
  for (const [tool, message] of planner.spared)
    observations.push({ rule, tool, message, doubt: 'unchecked' });
  for (const left of sharesData ? player.leftovers : [])
    observations.push({
      rule,
      tool: null,
      message: `The audit made this write, and could not undo it: ${left}.`,
      doubt: 'undecided',
    });
  return { observations, judged: new Set(counterexamples.map(({ verdict }) => verdict.rule)) };
}

const studies = new WeakMap<Prober, Promise<Study>>();

export function studyOf(prober: Prober): Promise<Study> {
  const study = studies.get(prober) ?? run(prober);
  studies.set(prober, study);
  return study;
}
