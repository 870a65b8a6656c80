import { failureOf } from '../driver/errors.js';
import { cleanUp, reachedServer } from '../journey/clean-up.js';
import { escapeLinks, linkTo, SENT } from '../journey/links.js';
import type { Player } from '../journey/player.js';
import { ANY_AGREEING } from '../meaning/confirm-buttons.js';
import { shareNoun } from '../meaning/fields.js';
import { says } from '../meaning/lexicon.js';
import { routeOfUrl } from '../meaning/routes.js';
import { roleOf, roleOfName } from '../meaning/tool-roles.js';
import { contextOf } from '../records/call.js';
import type { CleanUpStep } from '../records/journey.js';
import type { Allow } from '../records/level.js';
import type { Tool } from '../records/tool.js';
import { standInAt } from '../safety/allow.js';
import { allowedValues, typesOf } from '../schema/walk.js';
import type { JsonObject } from '../util/json.js';
import { wantedBy } from './wanted.js';
import { parametersOf, requiredOf } from './parameters.js';
import type { StepLog, TakenCall } from './taken-step.js';
import { holds, type ReadPair, rowMadeBy } from './made-rows.js';
import { handleFor, type MadeRow } from './row-handles.js';
import { type PutBack, putBackOf } from './put-back.js';
import { isPageOf, pageOfKind } from './row-pages.js';

/** A write that stays on the server. */
export interface Leftover {
  write: TakenCall;
  /** A read that it changed, as that was before. If a new visitor reads the same, the write was the session's alone. */
  witness?: TakenCall;
}

interface ServerWrite extends Leftover {
  row?: MadeRow;
  putBack?: PutBack;
  /** The explorer's own row that it changed or added to. Removing that row undoes this write too. */
  parent?: MadeRow;
}

/** A tool that may be called, and where it is offered. `hung`: it waits for the page's own confirmation. */
interface KnownTool {
  tool: Tool;
  url: string;
  route: { kind: string };
  hung: boolean;
}

const isRemoval = (option: unknown) => typeof option === 'string' && roleOfName(option) === 'undoes';

/** Whether the call removes something, going by the tool's name, an option such as `action: 'remove'`, or its description. */
export function removes(tool: Tool, input: JsonObject): boolean {
  const isOption = ([name, schema]: [string, JsonObject]) => allowedValues(schema) && isRemoval(input[name]);
  return (
    roleOf(tool) === 'undoes' ||
    (!roleOfName(tool.name) && isRemoval(tool.description.split(' ').slice(0, 2).join(' '))) ||
    parametersOf(tool).some(isOption)
  );
}

/** The input with which the tool removes this row and no other. */
function inputToRemove(row: MadeRow, tool: Tool, isOnItsPage: boolean): (() => JsonObject) | undefined {
  const given: JsonObject = {};
  const wanted = parametersOf(tool).map(([name, schema]) => ({
    name,
    schema,
    handle: allowedValues(schema)
      ? undefined
      : handleFor(row, { ...wantedBy(tool, name, schema), undoes: true }),
  }));
  const key = wanted.find(({ handle }) => handle && !handle.sentAs) ?? wanted.find(({ handle }) => handle);
  for (const { name, schema } of wanted.filter((one) => one !== key)) {
    const option = allowedValues(schema)?.find(isRemoval);
    if (option !== undefined) given[name] = option;
    else if (!requiredOf(tool).includes(name)) continue;
    else if (name in row.maker.call.input) given[name] = linkTo(SENT, [name]);
    else if (typesOf(schema).includes('boolean')) given[name] = true;
    else if (says(name, 'proseFields', 'whole')) given[name] = 'Made by a test';
    else return undefined;
  }
  if (!removes(tool, given)) return undefined;
  const { handle } = key ?? {};
  if (!key || !handle) return isOnItsPage ? () => given : undefined;
  return () => {
    const value = handle.sentAs ? linkTo(SENT, [handle.sentAs]) : handle.write();
    return { ...given, [key.name]: typesOf(key.schema).includes('array') ? [value] : value };
  };
}

/** What one draft has made and changed, and how to take that back. */
export class Footprint {
  /** Those that it made, and has not removed. */
  readonly rows: MadeRow[] = [];
  /** The steps that took back the draft's writes, for its replays. */
  cleanUp: CleanUpStep[] = [];
  readonly #writes: ServerWrite[] = [];

  constructor(private readonly draft: StepLog) {}

  /** The rows of its own that a call names, by its input or by the page that it is made on. */
  rowsNamedBy(tool: Tool, input: JsonObject, url: string): MadeRow[] {
    const named = this.rows.filter((row) =>
      parametersOf(tool).some(([name, schema]) => {
        const handle = handleFor(row, { ...wantedBy(tool, name, schema), undoes: removes(tool, input) });
        return handle && name in input && holds(input[name] ?? null, handle.value);
      }),
    );
    const isPageBound = !this.draft.startTools.some(({ name }) => name === tool.name);
    return named.length > 0 ? named : this.rows.filter((row) => isPageBound && isPageOf(row, url));
  }

  /** Gives the row that the write made, if it made one. */
  note(write: TakenCall, pairs: ReadPair[]): MadeRow | undefined {
    const { call } = write;
    const { tool, url } = contextOf(call);
    const named = this.rowsNamedBy(tool, call.input, url);
    if (removes(tool, call.input) && failureOf(call) === null) {
      const gone = named.filter((row) => !this.#isParent(row, named));
      for (const row of gone) this.rows.splice(this.rows.indexOf(row), 1);
      if (gone.length > 0) return undefined;
    }
    const row = rowMadeBy(write, pairs, this.draft);
    if (row) this.rows.push(row);
    const [parent] = named;
    if (!reachedServer(call)) return row;
    const witness = pairs.find(({ before, after }) => before.call.raw !== after.call.raw)?.before;
    const putBack = row || parent ? undefined : putBackOf(write, pairs, this.draft);
    this.#writes.push({ write, witness, row, parent, putBack });
    return row;
  }

  #isParent(row: MadeRow, among: MadeRow[]): boolean {
    return this.#writes.some((one) => one.parent === row && one.row && among.includes(one.row));
  }

  /** The steps that take it all back, the latest first. They cover removed rows too, as a replay may stop before that. */
  #plan(tools: KnownTool[], allow: Allow): CleanUpStep[] {
    const covered = new Set<string>();
    return this.#writes
      .flatMap(({ write, row, putBack }) => {
        const { tool, options, url } = contextOf(write.call);
        if (row) return this.#removalOf(row, tools, allow) ?? [];
        if (!putBack) return [];
        // The first value that a field had is the one to end with.
        const others = Object.entries(write.step.input).filter(([name]) => !putBack.fields.includes(name));
        const keys = putBack.fields.map((name) => JSON.stringify([tool.name, url, others, name]));
        if (keys.every((key) => covered.has(key))) return [];
        for (const key of keys) covered.add(key);
        return { call: tool.name, input: putBack.input, ...options, undoes: this.draft.nameOf(write) };
      })
      .reverse();
  }

  #removalOf(row: MadeRow, tools: KnownTool[], allow: Allow): CleanUpStep | undefined {
    const isFinal = ({ tool }: KnownTool) => Number(says(tool.name, 'irreversible'));
    for (const progress of tools.toSorted((a, b) => isFinal(b) - isFinal(a))) {
      const { tool, hung, url } = progress;
      const isOnSamePage = row.maker.toolsBefore.some(({ name }) => name === tool.name);
      const ownPage = isOnSamePage ? undefined : pageOfKind(row, progress.route.kind);
      const isOfRow = row.nouns.some((noun) => shareNoun(noun, tool.name));
      const input = inputToRemove(row, tool, ownPage !== undefined && isOfRow);
      if (!input) continue;
      const page = isOnSamePage ? undefined : (ownPage?.() ?? (escapeLinks(routeOfUrl(url)) as string));
      const options = { ...standInAt(allow, tool), ...(hung && allow === 'all' && { click: ANY_AGREEING }) };
      return {
        call: tool.name,
        input: input(),
        ...options,
        undoes: this.draft.nameOf(row.maker),
        ...(page && { page }),
      };
    }
    return undefined;
  }

  /** Takes back what it can, and gives what stays. */
  async undo(player: Player, tools: KnownTool[], allow: Allow): Promise<Leftover[]> {
    const steps = this.#plan(tools, allow);
    const isAmong = (some: CleanUpStep[], { step }: TakenCall) =>
      some.some(({ undoes }) => undoes === step.as);
    const removed = this.#writes.flatMap(({ row, write }) => (row && !this.rows.includes(row) ? write : []));
    const failed: CleanUpStep[] = [];
    const take = async (step: CleanUpStep) => (await cleanUp(player, { steps: [], cleanUp: [step] }))[0];
    for (const step of steps.filter((one) => !removed.some((write) => isAmong([one], write)))) {
      let failure = await take(step);
      // The tool may be waiting for the page's own confirmation, so try again and agree to it.
      if (failure?.call?.outcome === 'timed-out' && allow === 'all' && !step.click) {
        for (const alike of steps) if (alike.call === step.call) alike.click = ANY_AGREEING;
        await player.act({ reload: true });
        failure = await take(step);
      }
      if (failure) failed.push(step);
    }
    const worked = steps.filter((step) => !failed.includes(step));
    this.cleanUp = worked;
    const isGone = (row: MadeRow | undefined) =>
      row && (!this.rows.includes(row) || isAmong(worked, row.maker));
    return this.#writes.filter(
      ({ write, row, parent, putBack }) =>
        !isGone(row) && !isGone(parent) && !(putBack?.isWhole && !isAmong(failed, write)),
    );
  }
}
