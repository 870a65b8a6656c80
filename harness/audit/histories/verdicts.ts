// What a run shows: the properties' claims, and what only the audit asks of answers and of the screen.
import { brokenWordsIn } from '../../meaning/failure.js';
import { namesAnId } from '../../meaning/ids.js';
import { roleOf } from '../../meaning/tool-roles.js';
import { type CallEvent, isCallEvent, isKept, isWrite, readAt } from '../../properties/history.js';
import { claimsAt, describeContradiction, isBorneOut, isContradicted } from '../../properties/index.js';
import { formatPath, type Json, type JsonObject, type JsonPath, leaves, valueAt } from '../../util/json.js';
import { escapeRegExp, show } from '../../util/text.js';
import { describeAnswer, saysNothingNew } from '../answers.js';
import type { Observation } from '../finding.js';
import type { PlayedMove } from './script.js';

export interface Verdict extends Pick<Observation, 'tool' | 'message' | 'doubt' | 'input'> {
  rule: string;
  /** The same on each run that shows the same thing. */
  key: string;
  holds: boolean;
  /** The place in the run where it shows. */
  at: number;
  /** What a scenario expects of that step. */
  expect?: JsonObject;
  /** A text that a scenario must see in the place of that step. */
  see?: string;
  /** The parts of the answer that it rests on. */
  places?: string[];
  /** The reading tool's name, if its answer is the same as before the write. */
  unchangedRead?: string;
}

/** A longer text is an article, which may well be about such words. */
const LONGEST_MESSAGE = 300;

function* ofProperties(run: PlayedMove[]): Generator<Verdict> {
  const history = run.map(({ event }) => event);
  const hasProfiles = history.includes('other profile');
  const all = history.flatMap((_, at) =>
    claimsAt(history, at).map((claim) => ({ claim, at, read: readAt(history, at) })),
  );
  for (const { claim, at, read } of all) {
    const { property, name, about, blames, rows } = claim;
    if (!read || !(isContradicted(claim) || isBorneOut(claim))) continue;
    if (hasProfiles && property !== 'one-profiles-own') continue;
    const { call, write, before } = read;
    // Two lists may have the same columns, as open and archived tasks do.
    const holdsElsewhere =
      (property === 'removed-then-gone' || (property === 'made-then-found' && !blames)) &&
      all.some(
        (one) => one.claim.property === property && isBorneOut(one.claim) && one.read?.write === write,
      );
    if (holdsElsewhere && !claim.holds) continue;
    yield {
      rule: property,
      key: `${call.tool} ${name}`,
      holds: claim.holds === true,
      at,
      tool: blames ?? call.tool,
      input: blames ? write?.call.input : call.input,
      message: describeContradiction(claim) + (rows && !write ? ` See ${show(rows, 240)}.` : ''),
      expect: { holds: property },
      places: about,
      unchangedRead: write && before?.call.raw === call.raw ? call.tool : undefined,
    };
  }
}

/** Expects `wanted` at the path, and anything elsewhere. */
function patternAt(value: Json | undefined, [key, ...rest]: JsonPath, wanted: Json): Json {
  if (key === undefined) return wanted;
  const inner = patternAt(valueAt(value, [key]), rest, wanted);
  return Array.isArray(value)
    ? value.map((_, index) => (index === key ? inner : { $any: true }))
    : { [key]: inner };
}

function ofWords(event: CallEvent, at: number): Verdict {
  const { tool, input, value } = event.call;
  const verdict = { rule: 'broken-answer', key: tool, at, tool, input };
  for (const { path, value: text } of leaves(value)) {
    if (typeof text !== 'string') continue;
    const word = brokenWordsIn(text).find((one) => one !== 'null' && !JSON.stringify(input).includes(one));
    if (!word || (text.length > LONGEST_MESSAGE && path.length > 0)) continue;
    // Among plain words that a read gives, it may be what someone wrote.
    const isProse =
      !isWrite(event) &&
      new RegExp(`\\p{L} ${escapeRegExp(word)}|^${escapeRegExp(word)} \\p{L}`, 'u').test(text);
    const around = text.slice(Math.max(0, text.indexOf(word) - 80));
    return {
      ...verdict,
      holds: false,
      doubt: isProse || text.length > LONGEST_MESSAGE ? 'guess' : undefined,
      message: `${formatPath(path) || 'Its answer'} holds ${word}: ${show(around, 160)}.`,
      expect: { value: patternAt(value, path, { $pattern: `(?s)^(?!.*${escapeRegExp(word)})` }) },
    };
  }
  return { ...verdict, holds: true, message: '' };
}

function* ofUnknownId(run: PlayedMove[], at: number): Generator<Verdict> {
  const { move, event } = run[at] as PlayedMove;
  if (!move?.call || move.unknownId === undefined || !isCallEvent(event)) return;
  const { call, tool } = event;
  const id = String(move.unknownId);
  const wasMade = run
    .slice(at + 1)
    .some((later) => isCallEvent(later.event) && later.event.call.raw?.includes(id));
  yield {
    rule: 'unknown-id-accepted',
    key: call.tool,
    holds: call.outcome !== 'ok' || wasMade || !saysNothingNew(call, move.call),
    at,
    tool: call.tool,
    input: call.input,
    // To remove what is not there may count as done.
    doubt: roleOf(tool) === 'undoes' ? 'guess' : undefined,
    message: `No row has the id ${id}, yet it ${describeAnswer(call)}.`,
    expect: { outcome: 'refused' },
  };
}

function* ofLink(run: PlayedMove[], at: number): Generator<Verdict> {
  const { move, status } = run[at] as PlayedMove;
  if (!move || move.call || !move.linkOf) return;
  const holds = !status || (status < 500 && ![404, 410].includes(status));
  const message = `The link to ${run[at]?.path} in its answer gives HTTP ${status}.`;
  // A server error may be that of a service which a test machine lacks.
  const doubt = (status ?? 0) >= 500 ? 'guess' : undefined;
  yield { rule: 'dead-link', key: move.linkOf, holds, at, tool: move.linkOf, message, doubt };
}

function* ofScreen(run: PlayedMove[], at: number): Generator<Verdict> {
  const [before, after] = run[at]?.screens ?? [];
  const last = run.slice(0, at).findLast(({ event }) => !isCallEvent(event) || isWrite(event))?.event;
  if (!before || !after || !isCallEvent(last) || last.call.outcome !== 'ok' || !isKept(last)) return;
  const { tool, input } = last.call;
  for (const [name, text] of Object.entries(input)) {
    if (typeof text !== 'string' || text.length < 6 || namesAnId([name]) || !after.includes(text)) continue;
    const message = `Its ${name}, ${show(text, 80)}, is on the page only after a reload.`;
    yield {
      rule: 'stale-page',
      key: `${tool} ${name}`,
      holds: before.includes(text),
      at,
      tool,
      input,
      message,
      see: text,
    };
  }
}

export function verdictsOf(run: PlayedMove[]): Verdict[] {
  return [
    ...ofProperties(run),
    ...run.flatMap(({ event }, at) => [
      ...(isCallEvent(event) && event.call.outcome === 'ok' ? [ofWords(event, at)] : []),
      ...ofUnknownId(run, at),
      ...ofLink(run, at),
      ...ofScreen(run, at),
    ]),
  ];
}
