import { isSignInUrl } from '../../meaning/failure.js';
import type { Call } from '../../records/call.js';
import { HarnessError } from '../../util/errors.js';
import { callsOf } from '../observe/observed-call.js';
import { pathOf } from '../text/tokens.js';
import type { Runs } from './baseline.js';

/** How the server turned the call away, if it did. A person's scenario may be about a 403. */
function refusalOf({ effects, navigation }: Call, isWritten: boolean): string | undefined {
  const requests = (effects?.requests ?? []).filter(({ background }) => !background);
  const statuses = isWritten ? [401] : [401, 403];
  const [first] = requests;
  if (first && requests.every(({ status }) => statuses.includes(status ?? 0)))
    return `${first.method} ${pathOf(first.url).replace(/[?#].*/s, '')} answered HTTP ${first.status}`;
  const landed = pathOf(navigation?.url ?? '/');
  return !isWritten && isSignInUrl(landed) ? `it led to ${landed.replace(/\?.*/s, '')}` : undefined;
}

/** A recording of refusals alone would pass whatever became of the tools. */
export function requireAdmittedCall(runs: Runs[]): void {
  const calls = runs.flatMap(({ journey, first }) => {
    const isWritten = journey.steps.some(({ by }) => by === 'person');
    return callsOf(first).map(({ call }) => ({ call, refusal: refusalOf(call, isWritten) }));
  });
  const turnedAway = calls.find(({ refusal }) => refusal);
  // A call that asks no server, and fails, shows no more than one that was turned away.
  if (!turnedAway || calls.some(({ call, refusal }) => !refusal && call.outcome === 'ok')) return;
  throw new HarnessError(
    `Nothing was recorded, as every call was turned away. For ${turnedAway.call.tool}, ${turnedAway.refusal}. Sign in with --storage-state, --header or a profile.`,
  );
}
