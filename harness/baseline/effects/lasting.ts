import { roleOf } from '../../meaning/tool-roles.js';
import { isDate } from '../../meaning/dates.js';
import type { Difference } from '../../records/change.js';
import type { Reading } from '../../records/effects.js';
import { type JsonPath, leaves } from '../../util/json.js';
import { inBoth, subtract, unique, unlessEmpty } from '../../util/lists.js';
import { compareResult } from '../check/compare-result.js';
import type { Lasting, RecordedBehaviour } from '../format/baseline.js';
import type { Ignores } from '../grade/ignoring.js';
import type { ObservedCall, Reloaded } from '../observe/observed-call.js';
import { Passage } from '../text/passage.js';
import { maskValue } from '../value/mask.js';
import { type Fact, factsAt, factsOf, pathsOf } from './facts.js';
import { isLabel, suggestsFact } from './labels.js';
import { View } from './view.js';

// What remains of a call after a reload.

/** A recorded call beside the live one, and the live page after a reload. */
export interface ReloadPair {
  did: RecordedBehaviour;
  observed: ObservedCall;
  reading: Reading;
  /** The reads that were made again. */
  answers: Reloaded['answers'];
  /** The same call, made again after the reload. */
  again: ObservedCall | undefined;
  ignores: Ignores;
}

/** The call's values to look for after a reload. Short ones are left out, since most pages show them by chance. */
export function writtenFacts({ call, typed }: ObservedCall, ignores: Ignores): Fact[] {
  const facts = factsOf({ ...call, typed }, (path) => ignores(call.tool, path));
  return facts.filter(({ value }) => String(value).length >= 3 && !isDate(String(value)));
}

/** The switches and page colours that the call set. */
function statesSetBy({ call }: ObservedCall): string[] {
  return call.effects?.seen.states ?? [];
}

function answerChange({ did, again, ignores }: ReloadPair): Difference | undefined {
  if (!again) return undefined;
  const { outcome, error } = again.call;
  if (outcome !== did.outcome)
    return {
      kind: 'call-failed',
      message: `The call's outcome is then ${outcome}, where ${did.outcome} was recorded.`,
      after: error?.message ?? again.call.value,
    };
  const expected =
    did.lasts?.becomes === undefined ? did : { outcome, live: did.live, value: did.lasts.becomes };
  return compareResult(expected, again, ignores).find(({ kind }) => kind === 'result-changed');
}

/** What the tool's later updates took off the screen. If the reloaded page shows such a value, it does so by chance. */
function replacedBy(later: ObservedCall[], { tool }: ObservedCall): Passage {
  const updates = roleOf(tool) === 'changes' ? later.filter(({ call }) => call.tool === tool.name) : [];
  return new Passage(updates.flatMap(({ call }) => call.effects?.seen.disappeared ?? []));
}

/** What one run shows to have lasted, given the calls that came `later`. Undefined when nothing did. */
export function lastingOf(pair: ReloadPair & { later: ObservedCall[] }): Lasting | undefined {
  const { observed, reading, again, ignores, later } = pair;
  const { call, tool } = observed;
  if (again) return answerChange(pair) ? undefined : { answer: true };
  if (tool.readOnly || call.outcome !== 'ok' || !call.effects) return undefined;

  const { removed, unchanged, shown, landed } = new View(call, call.effects);
  const page = new Passage(reading.texts);
  const facts = writtenFacts(observed, ignores);
  const before = ({ value }: Fact) => removed.count(value) + unchanged.count(value);
  // Of a page that the call led to, only the input is known to be the call's doing.
  const isOwn = ({ path, value }: Fact) => path.startsWith('input') || (!landed && shown.count(value) > 0);
  const replaced = replacedBy(later, observed);
  const shows = facts.filter((fact) =>
    fact.path.startsWith('typed')
      ? page.count(fact.value) > 0
      : isOwn(fact) && page.count(fact.value) > before(fact) && replaced.count(fact.value) === 0,
  );
  const gone = facts.filter(
    ({ value }) => removed.count(value) > 0 && page.count(value) === 0 && isNamed(observed, value),
  );
  const states = statesSetBy(observed);
  const lasting = {
    shows: unlessEmpty(pathsOf(shows, facts)),
    gone: unlessEmpty(pathsOf(gone, facts)),
    states: (states.length > 0 && subtract(states, reading.states).length === 0) || undefined,
  };
  return Object.values(lasting).some(Boolean) ? lasting : undefined;
}

/** Whether the value may name the item that a deleting tool removed. A lower-case code, such as a status, does not. */
function isNamed({ tool }: ObservedCall, value: string | number): boolean {
  return roleOf(tool) === 'undoes' && typeof value === 'string' && !/^[\p{Ll}_-]+$/u.test(value);
}

/** What a read that came before the journey's last write answered after the reload, as far as the runs agree. */
export function laterAnswer(answers: (ObservedCall | undefined)[], ignores: Ignores): Lasting | undefined {
  const [a, b] = [answers[0]?.call, answers.at(-1)?.call];
  if (a?.outcome !== 'ok' || b?.outcome !== 'ok' || a.raw === null) return undefined;
  const masking = {
    input: a.input,
    byShape: a === b,
    makesIds: true,
    ignores: (path: JsonPath) => ignores(a.tool, path),
  };
  return { answer: true, becomes: maskValue(a.value, b.value, masking) };
}

export function sharedLasting(runs: (Lasting | undefined)[]): Lasting | undefined {
  const [a, b] = [runs[0], runs.at(-1)];
  const lasting = a &&
    b && {
      shows: unlessEmpty(inBoth(a.shows, b.shows)),
      gone: unlessEmpty(inBoth(a.gone, b.gone)),
      states: a.states && b.states,
      answer: a.answer && b.answer,
    };
  return lasting && Object.values(lasting).some(Boolean) ? lasting : undefined;
}

/** An option reaches the screen as a label, which a redesign may reword. So look for the label that the live call showed. */
function survivesReload(fact: Fact, { call, tool }: ObservedCall, page: Passage): boolean {
  if (!isLabel(fact, tool) || !call.effects) return suggestsFact(page, fact.value);
  const { shown, unchanged, sight } = new View(call, call.effects);
  if (shown.count(fact.value) > 0) return page.count(fact.value) > unchanged.count(fact.value);
  const isBack = (text: string) => page.texts.includes(text) && !unchanged.texts.includes(text);
  return page.count(fact.value) > 0 || !sight.overwritten.some(isBack) || sight.appeared.some(isBack);
}

/** What lasted when it was recorded, and does not now. */
export function lossesOf(pair: ReloadPair) {
  const { did, observed, reading, ignores } = pair;
  const { shows, gone, states, answer } = did.lasts ?? {};
  const page = new Passage(reading.texts);
  const facts = writtenFacts(observed, ignores);
  const lost = factsAt(shows, facts).filter((fact) => !survivesReload(fact, observed, page));
  const answered = Object.values(pair.answers).flatMap(({ call }) => [...leaves(call.value)]);
  const told = new Passage(answered.map(({ value }) => String(value)));
  // A lower-case code, such as a status, is in most answers by chance. So it must be under its own name, and on the page.
  const isInAnswers = ({ path, value }: Fact) =>
    /^[a-z_-]+$/.test(String(value))
      ? page.count(value) > 0 &&
        answered.some((leaf) => leaf.value === value && path.endsWith(`.${leaf.path.at(-1)}`))
      : told.count(value) > 0;
  const valuesOf = (some: Fact[]) => unique(some.map(({ value }) => value));
  const onlyInTools = valuesOf(lost.filter(isInAnswers));
  const set = states ? statesSetBy(observed) : [];
  // A switch that the page no longer has cannot be off.
  const labelOf = (state: string) => state.replace(/: [^:]*$/, '');
  return {
    missing: subtract(valuesOf(lost), onlyInTools),
    onlyInTools,
    returned: valuesOf(factsAt(gone, facts)).filter((value) => page.count(value) > 0),
    switches: subtract(set, reading.states).filter((state) =>
      reading.states.map(labelOf).includes(labelOf(state)),
    ),
    answer: answer && answerChange(pair),
    // A tool that has lost its read-only mark is not called again.
    isUnanswered: Boolean(answer) && !pair.again && observed.tool.readOnly,
  };
}
