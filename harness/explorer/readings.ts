import { isDeepStrictEqual } from 'node:util';
import { failureOf } from '../driver/errors.js';
import { shareNoun } from '../meaning/fields.js';
import { namesAnId } from '../meaning/ids.js';
import { roleOfName } from '../meaning/tool-roles.js';
import type { Call } from '../records/call.js';
import type { AuthoredCall } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { Json } from '../util/json.js';
import { wantedBy } from './wanted.js';
import type { ExploreOptions } from './options.js';
import { parametersOf, requiredOf } from './parameters.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenCall } from './taken-step.js';
import type { ReadPair } from './made-rows.js';
import { handleFor, type MadeRow } from './row-handles.js';
import { hasWritten, showsWork, isWritingCall, roleOfCall } from './call-results.js';
import type { ToolProgress } from './tool-progress.js';

// What a write did shows in the same read directly before and after it, where no other write can hide it.

const MOST_READINGS = 3;

/** Makes a read, unless the budget forbids. */
export type Read = (step: AuthoredCall) => Promise<TakenCall | undefined>;

/** The same read, if nothing was written since. */
function currentReading(draft: JourneyDraft, step: AuthoredCall): TakenCall | undefined {
  const input = draft.player.resolve(step.input);
  const lastWrite = draft.taken.findLastIndex(
    ({ call }) => !call || (isWritingCall(call) && roleOfCall(call) !== 'reads'),
  );
  return draft.calls.findLast(
    (taken) =>
      draft.taken.indexOf(taken) > lastWrite &&
      taken.call.tool === step.call &&
      isDeepStrictEqual(taken.call.input, input),
  );
}

/** The step that reads the row being written, if the tool can, or else the tool's first read that worked. */
function readingOf(
  draft: JourneyDraft,
  { tool, example }: ToolProgress,
  write: AuthoredCall,
  writer: Tool,
): AuthoredCall | undefined {
  const earlier = draft.calls.filter(({ call }) => call.tool === tool.name && failureOf(call) === null);
  const first = earlier.find(({ call }) => showsWork(call))?.step ?? example;
  if (earlier.some(({ call }) => call.navigation?.status)) return undefined;
  const names = requiredOf(tool);
  const ids = names.filter((name) => namesAnId([name]));
  if (ids.length > 0 && names.every((name) => name in write.input && ids.includes(name)))
    return draft.stepWith(tool, Object.fromEntries(names.map((name) => [name, write.input[name] as Json])));
  const [row] = draft.footprint.rowsNamedBy(
    writer,
    draft.player.resolve(write.input),
    draft.webmcp.page.url(),
  );
  const ofRow = row && readingOfRow(draft, tool, row);
  if (ofRow) return ofRow;
  // The same id under another name, as `getTask` takes `id` and `addComment` takes `taskId`.
  const [id] = names.length === 1 ? ids : [];
  const alias = Object.keys(write.input).find((name) => namesAnId([name]) && shareNoun(name, tool.name));
  if (id && alias) return draft.stepWith(tool, { [id]: write.input[alias] as Json });
  if (first) return { ...first, as: undefined };
  return names.length === 0 && tool.readOnly ? draft.stepWith(tool, {}) : undefined;
}

/** Whether the tool may serve as a read here. One that is not marked as such must have been seen to change nothing. */
export function isReader(
  { role, tool, leadsAway }: ToolProgress,
  draft: JourneyDraft,
  { writesArePermanent }: ExploreOptions,
): boolean {
  if (role !== 'reads' || leadsAway || draft.hasSubmitted(tool)) return false;
  const calls = draft.webmcp.calls.filter((call) => call.tool === tool.name);
  // A search may POST.
  if (tool.readOnly) return (roleOfName(tool.name) ?? 'reads') === 'reads' || !calls.some(hasWritten);
  const acts = (call: Call) => call.navigation || call.effects?.seen.changed || hasWritten(call);
  return !writesArePermanent && calls.length > 0 && !calls.some(acts);
}

/** The read of one row by its id. */
export function readingOfRow(draft: JourneyDraft, tool: Tool, row: MadeRow): AuthoredCall | undefined {
  const [key] = parametersOf(tool).flatMap(([name, schema]) => {
    const handle = handleFor(row, wantedBy(tool, name, schema));
    return handle ? { name, handle } : [];
  });
  const others = requiredOf(tool).filter((name) => name !== key?.name);
  const sent = row.maker.step.input;
  if (!key || !others.every((name) => name in sent)) return undefined;
  const rest = Object.fromEntries(others.map((name) => [name, sent[name] as Json]));
  return draft.stepWith(tool, { ...rest, [key.name]: key.handle.write() });
}

/** On the page of the row that was made last, the reads that are that page's own. */
export function readingsOfRowPage(draft: JourneyDraft, readers: ToolProgress[]): AuthoredCall[] {
  const row = draft.footprint.rows.at(-1);
  return readers.flatMap(({ tool }) => {
    if (!row || draft.startTools.some(({ name }) => name === tool.name)) return [];
    return requiredOf(tool).length === 0 ? draft.stepWith(tool, {}) : (readingOfRow(draft, tool, row) ?? []);
  });
}

/** Chooses the reads to make before and after a write, and learns which of them it changes. */
export class Readings {
  /** By writing tool: the reading tools whose answers it has changed. */
  readonly #changedBy = new Map<string, Set<string>>();

  /** Makes the reads that are to be compared after the write, as far as they have not just been made. */
  async before(
    write: AuthoredCall,
    draft: JourneyDraft,
    readers: ToolProgress[],
    read: Read,
  ): Promise<TakenCall[]> {
    const writer = draft.tools.find(({ name }) => name === write.call);
    if (!writer) return [];
    const changed = this.#changedBy.get(write.call);
    const worthOf = ({ tool }: ToolProgress) =>
      2 * Number(changed?.has(tool.name) ?? false) + Number(shareNoun(tool.name, write.call));
    const steps = readers
      .filter((reader) => !changed || worthOf(reader) > 0 || readers.length === 1)
      .sort((a, b) => worthOf(b) - worthOf(a))
      .flatMap((reader) => readingOf(draft, reader, write, writer) ?? [])
      .slice(0, changed ? MOST_READINGS : 2 * MOST_READINGS);
    const taken: TakenCall[] = [];
    for (const step of steps) {
      const one = currentReading(draft, step) ?? (await read(step));
      if (one) taken.push(one);
    }
    return taken;
  }

  /** Makes each of them again. */
  async after({ call }: TakenCall, earlier: TakenCall[], read: Read): Promise<ReadPair[]> {
    const changed = this.#changedBy.get(call.tool) ?? new Set();
    this.#changedBy.set(call.tool, changed);
    const pairs: ReadPair[] = [];
    for (const before of earlier) {
      const after = await read({ ...before.step, as: undefined });
      if (!after) continue;
      pairs.push({ before, after });
      before.isNeeded = after.isNeeded = true;
      if (before.call.raw !== after.call.raw) changed.add(after.call.tool);
    }
    return pairs;
  }
}
