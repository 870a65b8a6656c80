import { isDeepStrictEqual } from 'node:util';
import { type Change, type ChangeKind, SEVERITIES } from '../../records/change.js';
import { anyRow, type JsonObject } from '../../util/json.js';
import { unique, uniqueBy } from '../../util/lists.js';
import type { ToolDifference } from '../check/tool-availability.js';
import { SIGHT_RULES } from '../rules/sight.js';
import { idOfChange } from './change-id.js';
import type { Policy } from './policy.js';

/** A difference, and where on a journey it showed. */
export interface Found extends ToolDifference {
  journey: string;
  profile?: string;
  /** Counted from 1. Absent for a difference in a declaration. */
  step?: number;
  input?: JsonObject;
  /** The call may have changed the page or the server, so later calls rest on it. */
  leavesState?: boolean;
  /** The steps whose results the call's input links to. */
  linksTo?: number[];
  gateway?: Change['gateway'];
}

const SCREEN_KINDS = SIGHT_RULES.map(({ id }) => id);
/** A call that ends in another way explains whatever else differs in it. */
const OUTCOME_KINDS = ['error-page', 'call-failed'];

const MINOR_WRITE_KINDS = ['write-added', 'write-moved', 'response-changed'];

type Graded = Found & Change;

/** What makes two sightings one change. */
function identityOf({ tool, kind, severity, path, message, step, profile }: Graded): string {
  if (kind === 'tool-leaked') return JSON.stringify([tool, kind, profile]);
  const place = path && anyRow(path);
  if (step === undefined) return JSON.stringify([tool, kind === 'tool-unavailable' ? kind : message]);
  return JSON.stringify([
    tool,
    SCREEN_KINDS.includes(kind) && kind !== 'seen-differently' ? 'sight' : kind,
    kind === 'result-changed' || kind === 'state-changed' ? null : place,
    severity,
  ]);
}

/** The breaking change, if any, that accounts for this one. `earlier` are those reported so far, on any journey. */
function causeOf(
  change: Graded,
  earlier: Graded[],
  earlierBreak: Graded | undefined,
  policy: Policy,
): Graded | undefined {
  const breaking = earlier.filter(({ severity }) => severity === 'breaking');
  const isAbsence = (kind: ChangeKind) => ['tool-removed', 'tool-renamed', 'tool-unavailable'].includes(kind);
  if (change.kind === 'tool-unavailable')
    return breaking.find(({ tool, kind }) => tool === change.tool && isAbsence(kind)) ?? earlierBreak;
  if (change.kind === 'tool-lingers' || change.kind === 'tool-outlives-route') return earlierBreak;
  if (change.step === undefined || change.kind === 'read-only-writes') return undefined;

  const declared = breaking.find(
    ({ tool, step, kind }) =>
      step === undefined && tool === change.tool && policy.ruleOf(kind)?.affectsLaterSteps,
  );
  if (declared && ['call-failed', 'outcome-changed', 'result-changed'].includes(change.kind)) return declared;
  const here = breaking.filter(
    ({ journey, profile }) => journey === change.journey && profile === change.profile,
  );
  const atStep = (kinds: ChangeKind[]) =>
    here.find(({ step, kind }) => step === change.step && kinds.includes(kind));
  const ofCall =
    atStep(OUTCOME_KINDS) ??
    (SCREEN_KINDS.includes(change.kind)
      ? atStep(['result-changed', 'page-error', ...SCREEN_KINDS])
      : undefined) ??
    (['write-not-kept', 'property-broken'].includes(change.kind) ? atStep(['result-changed']) : undefined) ??
    (MINOR_WRITE_KINDS.includes(change.kind)
      ? atStep(['confirmation-lost', 'write-lost', 'write-failed', 'write-changed'])
      : undefined);
  if (ofCall) return ofCall;
  // A tool often passes on what the server said.
  const passedOn = change.kind === 'response-changed' ? atStep(['result-changed']) : undefined;
  if (passedOn && isDeepStrictEqual([passedOn.before, passedOn.after], [change.before, change.after]))
    return passedOn;
  // A call cannot update or remove what an earlier one failed to show.
  const unseen = here.find(({ kind, leavesState }) => leavesState && SCREEN_KINDS.includes(kind));
  if (unseen && change.kind !== 'not-seen' && SCREEN_KINDS.includes(change.kind)) return unseen;
  const linked =
    change.kind === 'call-failed' ? here.find(({ step }) => change.linksTo?.includes(step ?? 0)) : undefined;
  return linked ?? earlierBreak;
}

/** What would have cleared a difference in a write. */
const ADVICE = {
  'read-back':
    'No later read or reload shows that the stored data is unchanged. Add a read after it, or accept the change.',
  state:
    'It passes only if the config\'s "state" shows that the stored data is unchanged, or if you accept it.',
};

function asChange(graded: Graded): Change {
  const {
    leavesState: _a,
    linksTo: _b,
    mayStillCome: _c,
    missing: _d,
    cleared,
    clearedBy,
    ...change
  } = graded;
  const { kind, severity, tool, message, ...rest } = change;
  const why = cleared ?? (severity === 'risky' && clearedBy && ADVICE[clearedBy.evidence]);
  return { kind, severity, tool, message: why ? `${message} ${why}` : message, ...rest };
}

/** Applies the policy, and reports each cause once. `journeys` holds each journey's differences in order. */
export function grade(journeys: Found[][], policy: Policy): Change[] {
  const listed = new Map<string, Graded>();
  for (const found of journeys) {
    let firstBreak: { cause: Graded; step: number } | undefined;
    // This journey's first breaking sighting of each change at each step, and the change that it is reported as.
    const sightings = new Map<Graded, Graded>();
    const counted = new Set<string>();
    for (const one of found) {
      const severity = policy.severityOf(one);
      if (severity === null) continue;
      const change: Graded = { ...one, severity };
      const identity = identityOf(change);
      if (counted.has(`${change.step} ${identity}`)) continue;
      counted.add(`${change.step} ${identity}`);
      const earlierBreak = firstBreak && firstBreak.step !== change.step ? firstBreak.cause : undefined;
      const duplicate = listed.get(identity);
      const blamed = duplicate
        ? undefined
        : causeOf(change, [...sightings.keys(), ...listed.values()], earlierBreak, policy);
      const cause = blamed && (sightings.get(blamed) ?? blamed);

      if (duplicate && change.step !== undefined) duplicate.occurrences = (duplicate.occurrences ?? 1) + 1;
      if (cause && change.tool && change.tool !== cause.tool && severity !== 'safe')
        cause.followedBy = unique([...(cause.followedBy ?? []), change.tool]);
      if (!duplicate && !cause) listed.set(identity, change);
      const reportedAs = duplicate ?? cause ?? change;
      if (severity === 'breaking') sightings.set(change, reportedAs);
      if (severity === 'breaking' && change.leavesState && policy.ruleOf(change.kind)?.affectsLaterSteps)
        firstBreak ??= { cause: reportedAs, step: change.step ?? 0 };
    }
  }
  const changes = [...listed.values()].sort(
    (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
  );
  // If evidence cleared a change in only some calls, report it with its worst severity.
  return uniqueBy(changes, (change) => idOfChange(change, policy)).map(asChange);
}
