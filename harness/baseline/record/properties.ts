// The properties that held when a site was recorded.
import { stringify } from 'safe-stable-stringify';
import { isContradicted, type NamedClaim } from '../../properties/index.js';
import { order } from '../../properties/of-one-read.js';
import { filled } from '../../properties/filled.js';
import { isCall } from '../../records/journey.js';
import { groupBy, unique } from '../../util/lists.js';
import type { RecordedJourney } from '../format/baseline.js';
import { claimsOf } from '../observe/claims.js';
import type { ObservedJourney } from '../observe/observed-call.js';

interface Sighted {
  /** The reading tool, and the claim's name. */
  relation: string;
  claim: NamedClaim;
  step: RecordedJourney['steps'][number];
}

function sightingsOf(journey: RecordedJourney, runs: (ObservedJourney | undefined)[]): Sighted[] {
  return runs.flatMap((run) =>
    [...(run ? claimsOf(run) : [])].flatMap(([index, claims]) => {
      const step = journey.steps[index];
      return step && isCall(step)
        ? claims.map((claim) => ({ relation: `${step.call} ${claim.name}`, claim, step }))
        : [];
    }),
  );
}

/** It never failed in any journey, and did not hold by luck alone. */
function isBorneOut(all: Sighted[]): boolean {
  const witnesses = unique(
    all.flatMap(({ claim: { witness } }) => (witness === undefined ? [] : stringify(witness))),
  );
  // An order or an amount depends on the input, so each step answers for its own.
  const isOwnMatter = all.some(({ claim }) => typeof claim.holds === 'number' || claim.property === order.id);
  return (
    (isOwnMatter || all.every(({ claim }) => claim.holds)) &&
    (witnesses.includes('true') || witnesses.length > 1)
  );
}

/** Adds to each read of the journeys the claims that held there in all of its runs. */
export function addProperties(
  journeys: [RecordedJourney, (ObservedJourney | undefined)[]][],
  isLive: boolean,
): void {
  // Otherwise a recorded value, or its mask, says that a field holds something.
  const sightings = journeys
    .flatMap(([journey, runs]) => sightingsOf(journey, runs))
    .filter(({ claim }) => isLive || claim.property !== filled.id);
  const believed = [...groupBy(sightings, ({ relation }) => relation).values()].filter(isBorneOut);
  for (const [step, own] of groupBy(believed.flat(), (one) => one.step)) {
    const held = [
      ...groupBy(
        own.map(({ claim }) => claim),
        ({ name }) => name,
      ),
    ].flatMap(([name, [first, ...others]]) =>
      first?.holds && first.witness !== undefined && others.every(({ holds }) => holds === first.holds)
        ? [[name, first.holds] as const]
        : [],
    );
    if (step.did && held.length > 0)
      step.did.properties = Object.fromEntries(held.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}

/** What should hold and did not in either run, so that a bug is not recorded in silence. */
export function contradictionsIn(runs: { first: ObservedJourney; second?: ObservedJourney }[]): string[] {
  const broken = (run: ObservedJourney) =>
    [...claimsOf(run)].flatMap(([index, claims]) =>
      claims.filter(isContradicted).map((claim) => ({ index, claim })),
    );
  const twice = runs.flatMap(({ first, second }) => {
    const again = second ? broken(second) : [];
    return broken(first).filter(({ index, claim }) =>
      again.some((one) => one.index === index && one.claim.name === claim.name),
    );
  });
  return [...groupBy(twice, ({ claim }) => claim.says)].map(
    ([says, [one]]) =>
      `This may be a bug, and is recorded as it is: expected that ${says}, but ${one?.claim.instead}. Run "webmcp-harness audit" for details.`,
  );
}
