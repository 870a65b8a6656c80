import type { Difference } from '../../records/change.js';
import { HarnessError } from '../../util/errors.js';
import { formatPath, type Json, type JsonObject, type JsonPath } from '../../util/json.js';
import { compile } from '../compile.js';
import { assertShallow } from '../guard.js';
import { reachable, refTarget } from '../walk.js';
import { textOf } from './fingerprint.js';
import type { Gap } from './gap.js';
import { gapsBetween } from './gaps.js';
import { narrowed, widened } from './messages.js';
import { type ParameterChange, parameterChanges } from './parameters.js';
import { type Slot, Tree } from './slot.js';

const UNDECIDED = 'No input was found that this rejects, but there may be one.';

/** How a tool's input schema changed. What could not be decided is `schema-undecided`, never left out. */
export function diffSchemas(before: JsonObject | null, after: JsonObject | null): Difference[] {
  const differences: Difference[] = [];
  try {
    assertShallow('A schema', before);
    assertShallow('A schema', after);
    if (textOf(before) === textOf(after)) return [];
    const [old, now] = [inputSlot('old', before, after), inputSlot('new', after, before)];
    // One at a time, so that what was found survives a limit that is reached later.
    for (const difference of compare(old, now)) differences.push(difference);
  } catch (error) {
    if (!(error instanceof HarnessError)) throw error;
    differences.push({
      kind: 'schema-undecided',
      message: `The input schemas could not be compared. ${error.message}`,
    });
  }
  return [...new Map(differences.map((difference) => [difference.message, difference])).values()];
}

function inputSlot(age: string, declared: JsonObject | null, other: JsonObject | null): Slot {
  // No schema means no parameters, however the other side spells that.
  const { schema, fault } = compile(
    declared ?? { additionalProperties: other?.additionalProperties !== false },
  );
  if (fault) throw new HarnessError(`The ${age} one is not valid: ${fault}.`);
  const isForeign = (part: JsonObject) =>
    (part.$dynamicRef ?? part.$recursiveRef) !== undefined ||
    (part.$ref !== undefined && refTarget(part.$ref, schema) === undefined);
  if ([...reachable(schema, schema)].some(isForeign)) {
    throw new HarnessError(`The ${age} one has a $ref that is not a path, such as #/$defs/name.`);
  }
  return new Tree(schema).slot([schema, { type: 'object' }]);
}

function* compare(old: Slot, now: Slot): Generator<Difference> {
  const changes = parameterChanges(old, now);
  const losses = gapsBetween(old, now).filter((gap) => gap.rule !== 'closed' || gap.wasInvited);
  const breaking = changes.filter(({ kind }) => kind !== 'parameter-added');

  for (const change of changes) {
    const { covers: _, ...difference } = change;
    const counterexample = breaking.includes(change)
      ? firstCounterexample(losses.filter((gap) => accountsFor(change, gap)))
      : undefined;
    yield counterexample === undefined ? difference : { ...difference, witness: counterexample };
  }

  for (const gap of losses.filter((each) => !breaking.some((change) => accountsFor(change, each)))) {
    const counterexample = firstCounterexample([gap]);
    const doubt = doubtAbout(gap);
    if (doubt) yield { kind: 'schema-undecided', message: `${narrowed(gap)} ${doubt}`, ...placeOf(gap) };
    else if (counterexample === undefined)
      yield { kind: 'schema-undecided', message: `${narrowed(gap)} ${UNDECIDED}`, ...placeOf(gap) };
    else yield { kind: 'input-narrowed', message: narrowed(gap), ...placeOf(gap), witness: counterexample };
  }

  for (const gap of gapsBetween(now, old)) {
    const isReported =
      changes.some((change) => accountsFor(change, gap)) || losses.some((loss) => mirrors(loss, gap));
    if (!isReported && firstCounterexample([gap]) !== undefined)
      yield { kind: 'input-widened', message: widened(gap), ...placeOf(gap) };
  }
}

/** Why the gap may be no real loss: generators such as zod write these with no change in what the tool takes. */
function doubtAbout(gap: Gap): string | undefined {
  if (gap.rule === 'required' && gap.keepsDefault)
    return 'It still has its default, so the tool may not insist on it.';
  return gap.rule === 'limit' && gap.spellsOutFormat
    ? 'The pattern may only repeat what its format already demands.'
    : undefined;
}

function firstCounterexample(gaps: Gap[]): Json | undefined {
  for (const gap of gaps) {
    const [counterexample] = gap.counterexamples();
    if (counterexample !== undefined) return counterexample;
  }
  return undefined;
}

function placeOf({ path }: Gap): Pick<Difference, 'path'> {
  return path.length > 0 ? { path: formatPath(path) } : {};
}

function startsWith(path: JsonPath, start: JsonPath): boolean {
  return start.every((key, index) => path[index] === key);
}

function accountsFor({ covers }: ParameterChange, gap: Gap): boolean {
  return covers.some((path) => startsWith(gap.path, path));
}

/** A changed type or pattern, or a new required key, is a loss and a gain at once. The loss's message tells both. */
function mirrors(loss: Gap, gain: Gap): boolean {
  if (formatPath(loss.path) !== formatPath(gain.path)) return false;
  if (loss.rule === 'required') return loss.isNew;
  return (
    loss.rule === 'kind' ||
    (loss.rule === 'limit' && gain.rule === 'limit' && loss.limit.keyword === gain.limit.keyword)
  );
}
