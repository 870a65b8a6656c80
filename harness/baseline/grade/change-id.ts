import { createHash } from 'node:crypto';
import type { Change } from '../../records/change.js';
import { anyRow } from '../../util/json.js';
import type { Policy } from './policy.js';

const ID_LENGTH = 7;

type Named = Pick<Change, 'kind' | 'tool' | 'path' | 'message' | 'step' | 'profile'>;

/**
 * The name of a change, which all of its sightings share. It is made of nothing that a run or a machine could vary:
 * no value, no journey, no place in a list. Only a declaration's change takes in its message, which quotes no result.
 */
export function idOfChange({ kind, tool, path, message, step, profile }: Named, policy: Policy): string {
  const wording = step === undefined && policy.ruleOf(kind)?.declaration ? message : null;
  const identity = JSON.stringify([profile, tool, kind, path && anyRow(path), wording]);
  return createHash('sha256').update(identity).digest('hex').slice(0, ID_LENGTH);
}

/** Those of the sightings that the policy does not drop. */
export function idsOf(found: Named[], policy: Policy): string[] {
  return found.filter((one) => policy.severityOf(one) !== null).map((one) => idOfChange(one, policy));
}
