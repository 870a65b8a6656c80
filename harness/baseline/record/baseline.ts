import { isDeepStrictEqual } from 'node:util';
import { escapeLinks, linkNames, linksOfStep } from '../../journey/links.js';
import { type AuthoredCall, isCall, type Journey, type Step } from '../../records/journey.js';
import type { Allow } from '../../records/level.js';
import { type JsonObject, mapLeaves, valueAt } from '../../util/json.js';
import { lastingOf, laterAnswer, sharedLasting } from '../effects/lasting.js';
import {
  type Baseline,
  FORMAT_VERSION,
  type Lasting,
  type RecordedBehaviour,
  type RecordedJourney,
  type RecordedStep,
} from '../format/baseline.js';
import { forLiveData } from '../format/live-data.js';
import type { Ignores } from '../grade/ignoring.js';
import type { Policy } from '../grade/policy.js';
import {
  callsOf,
  type ObservedAction,
  type ObservedCall,
  type ObservedJourney,
} from '../observe/observed-call.js';
import { lastWriteOf } from '../observe/reload.js';
import { maskText } from '../text/mask-differences.js';
import { hasMask } from '../text/tokens.js';
import { sharedState } from '../writes/state.js';
import { actionBehaviour, BehaviourRecorder } from './behaviour.js';
import { Declarations, offersBetween } from './declarations.js';
import { addProperties } from './properties.js';

/** A journey, and how it went once or twice. */
export interface Runs {
  journey: Journey;
  first: ObservedJourney;
  second?: ObservedJourney;
}

/** The explorer links to whatever it read. A value that stays the same is plainer, and safe from reordering. */
function withoutIdleLinks(step: AuthoredCall, a: ObservedCall, b: ObservedCall | undefined): AuthoredCall {
  if (step.by !== 'explorer') return step;
  const input = mapLeaves(step.input, ({ path, value }) => {
    const sent = valueAt(a.call.input, path) ?? null;
    const lasts = b !== undefined && isDeepStrictEqual(sent, valueAt(b.call.input, path));
    const text = JSON.stringify(sent);
    const passes = /‹|<secret>/.test(text) || hasMask(maskText(text, text, { input: {}, byShape: true }));
    return lasts && !passes && !linkNames(value).includes('today') ? escapeLinks(sent) : value;
  });
  return { ...step, input: input as JsonObject };
}

/** What lasted of a step in each run that ended with a reload. */
function lastingIn(
  runs: (ObservedJourney | undefined)[],
  index: number,
  did: RecordedBehaviour,
  ignores: Ignores,
): Lasting | undefined {
  const pairs = runs.flatMap((run) => {
    const observed = run?.steps[index];
    if (!run?.reloaded || !observed || !('call' in observed)) return [];
    const { reading, answers } = run.reloaded;
    const later = run.steps.slice(index + 1).filter((step) => 'call' in step);
    return [{ did, observed, reading, answers, again: answers[index], ignores, later }];
  });
  const lasting = sharedLasting(pairs.map(lastingOf));
  const [first] = runs;
  if (lasting || !first || index > lastWriteOf(first)) return lasting;
  return laterAnswer(
    pairs.map(({ again }) => again),
    ignores,
  );
}

function recordJourney(
  { journey, first, second }: Runs,
  declarations: Declarations,
  policy: Policy,
): RecordedJourney {
  const ignores = policy.ignoresPath;
  const recorder = new BehaviourRecorder(policy);
  const start = declarations.keysOf(first.startTools, (second ?? first).startTools);
  let offered = start;
  const steps = first.steps.map((a, index): RecordedStep => {
    const b = second?.steps[index];
    const step = journey.steps[index] as Step;
    const twin = b && 'call' in b ? b : undefined;
    const behaviour =
      second && !b
        ? null
        : 'call' in a
          ? recorder.record(a, twin)
          : actionBehaviour(a, (b ?? a) as ObservedAction);
    const before = offered;
    if (behaviour) offered = declarations.keysOf(a.tools, (b ?? a).tools);
    const did = behaviour && { ...behaviour, ...offersBetween(before, offered) };
    if (!isCall(step) || !('call' in a)) return { ...step, did };
    // The id of a row that was cleaned up may come again, and be someone else's by the next run.
    const { call, input, by, ...options } =
      policy.hasLiveData || journey.cleanUp ? step : withoutIdleLinks(step, a, twin);
    if (did)
      return {
        call,
        input,
        ...options,
        by,
        did: { ...did, lasts: lastingIn([first, second], index, did, ignores) },
      };
    return { call, input, ...options, by, did, either: twin && [a.call.outcome, twin.call.outcome].sort() };
  });
  const lastWrite = steps[lastWriteOf(first)];
  if (lastWrite?.did && isCall(lastWrite))
    lastWrite.did.state = sharedState([first.state, second?.state], lastWrite.call, ignores);
  const linked = [...steps, ...(journey.cleanUp ?? [])].flatMap(linksOfStep);
  for (const step of steps.filter(isCall)) if (!linked.includes(step.as ?? '')) delete step.as;
  return {
    name: journey.name,
    profile: journey.profile,
    setup: journey.setup,
    leaksOnly: journey.leaksOnly,
    path: journey.path || undefined,
    startsAtSignIn: first.startsAtSignIn ?? second?.startsAtSignIn,
    tools: [...start.values()],
    steps,
    cleanUp: journey.cleanUp,
  };
}

/** Keeps what the runs of each journey have in common. */
export function baselineOf(runs: Runs[], policy: Policy, explored?: Allow): Baseline {
  const declarations = new Declarations();
  const journeys = runs.map((each) => recordJourney(each, declarations, policy));
  addProperties(
    journeys.map((journey, index) => [journey, [runs[index]?.first, runs[index]?.second]]),
    policy.hasLiveData,
  );
  // Through JSON, so that it is the same whether it is used at once or read from its file.
  const baseline = JSON.parse(
    JSON.stringify({ version: FORMAT_VERSION, explored, tools: declarations.all, journeys }),
  ) as Baseline;
  const answers = runs.flatMap(({ first }) => callsOf(first).map(({ call }) => call.value));
  return policy.hasLiveData ? forLiveData(baseline, answers) : baseline;
}
