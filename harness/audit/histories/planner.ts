// Builds small scripts from the explorer's calls that worked.
import { whyAvoided } from '../../explorer/safe-links.js';
import { reachedServer } from '../../journey/clean-up.js';
import { sourcesIn } from '../../journey/from-calls.js';
import { escapeLinks, linkTo } from '../../journey/links.js';
import { shareNoun } from '../../meaning/fields.js';
import { namesAnId } from '../../meaning/ids.js';
import { says } from '../../meaning/lexicon.js';
import { roleOf, roleOfName } from '../../meaning/tool-roles.js';
import { eventOfCall, isKept, isWrite } from '../../properties/history.js';
import { idsAnsweredBy } from '../../properties/rows.js';
import { contextOf } from '../../records/call.js';
import { type Json, leaves } from '../../util/json.js';
import { groupBy } from '../../util/lists.js';
import type { AuditedPage, Sample } from '../evidence.js';
import { NEEDS_RESET, type Prober, type Subject } from '../prober.js';
import { isMeantToWrite, isWriter, withoutLinks } from '../trial-page.js';
import { controlsOn, personMoves } from './controls.js';
import {
  fits,
  inputsToRead,
  inputsToWrite,
  only,
  requiredOf,
  unknownIdLike,
  withInput,
} from './edge-inputs.js';
import { type CallMove, linksOfMove, type Move, RELOAD, type Script, undoesOf } from './script.js';

const MOST_READS = 4;
const MOST_PERSON_STEPS = 4;
const MOST_PROFILES = 2;

export const roleOfMove = ({ call }: Sample) => roleOf(contextOf(call).tool);
export const isRead = (sample: Sample) =>
  !isWriter(sample) || (!isWrite(eventOfCall(sample.call)) && !contextOf(sample.call).tool.readOnly);

/** The one parameter that says which row is meant. */
function idOf({ call: { input } }: Sample): string | undefined {
  const [name, another] = Object.keys(input).filter(
    (one) => namesAnId([one]) && /string|number/.test(typeof input[one]),
  );
  return another ? undefined : name;
}

const named = (sample: Sample): Sample & { step: { as: string } } => ({
  ...sample,
  step: { ...sample.step, as: sample.step.as ?? 'answer' },
});

/** The link to the new row's id in the answer of the call that made it. */
function madeIdOf(maker: Sample): string | undefined {
  const [id] = idsAnsweredBy(maker.call);
  const source = sourcesIn(maker.call, 0).find(({ value }) => String(value) === id);
  return source && linkTo(named(maker).step.as, source.path, source.nthId);
}

/** The call on its own, with no name for links and no clean-up. */
function detached(sample: Sample): CallMove {
  const { step, call } = withoutLinks(sample);
  return { step: { ...step, as: undefined }, call, enablesLaterSteps: false };
}

const withId = (sample: Sample, id: Json, input = detached(sample).step.input) =>
  withInput(detached(sample), { ...input, [idOf(sample) ?? '']: id });

/** The moves before the subject, without the updates on which nothing depends. */
const routeOf = ({ route }: Subject) =>
  route.filter((move) => !move.call || move.enablesLaterSteps || roleOfMove(move) !== 'changes') as Move[];

export class Planner {
  /** The tools whose writes it may not repeat, and why. */
  readonly spared = new Map<string, string>();
  readonly #readers: Subject[];
  readonly #writers: Subject[];

  constructor(private readonly prober: Prober) {
    this.#readers = prober.subjects.filter((one) => isRead(one) && !one.call.navigation?.status);
    this.#writers = prober.subjects.filter((one) => {
      if (!isMeantToWrite(one) || !['makes', 'changes', 'undoes'].includes(roleOfMove(one))) return false;
      const reason = this.whyNotRepeatable([...routeOf(one), one]);
      if (reason) this.spared.set(one.call.tool, reason);
      return !reason;
    });
  }

  /** Why the moves may not be made again, if they may not. */
  whyNotRepeatable(moves: Move[]): string | undefined {
    const writes = moves.filter((move): move is CallMove => move.call !== undefined && !isRead(move));
    if (writes.length > 0 && !this.prober.mayWrite) return NEEDS_RESET;
    // On shared data the explorer removes only what it made.
    const stays = (move: CallMove) =>
      reachedServer(move.call) &&
      undoesOf(move).length === 0 &&
      !this.#isOnOwnRow(move, moves) &&
      !(roleOfMove(move) === 'undoes' && writes.some((one) => undoesOf(one).length > 0));
    const left = this.prober.bounds.sharesData ? writes.find(stays) : undefined;
    return left && `no tool undoes what ${left.call.tool} writes, so testing it needs "reset" in the config`;
  }

  #isOnOwnRow(move: Move, moves: Move[]): boolean {
    const links = linksOfMove(move);
    const makers = moves.filter(
      (one): one is CallMove =>
        one.call !== undefined && roleOfMove(one) === 'makes' && undoesOf(one).length > 0,
    );
    return makers.some((maker) =>
      [maker.step.as, ...linksOfMove(maker)].some((name) => name && links.includes(name)),
    );
  }

  /** The reads that name no row, with the least input. Those about the same thing as `tool` come first. */
  #lists(page: AuditedPage, tool = ''): CallMove[] {
    const nearness = (one: Subject) => 2 * Number(shareNoun(one.call.tool, tool)) + Number(one.page === page);
    return this.#readers
      .filter((one) => !requiredOf(one).some((name) => namesAnId([name])))
      .sort((a, b) => nearness(b) - nearness(a))
      .slice(0, MOST_READS)
      .map(detached)
      .map((one) =>
        withInput(
          one,
          only(one.step.input, (name) => requiredOf(one).includes(name)),
        ),
      );
  }

  /** The calls of tools about the same thing as `tool`, on the row with this id. */
  #byId(among: Subject[], tool: string, id: Json | undefined): CallMove[] {
    if (id === undefined) return [];
    return among.filter((one) => idOf(one) && shareNoun(one.call.tool, tool)).map((one) => withId(one, id));
  }

  /** Each read with each of its options. */
  reads(): Script[] {
    const atStart = this.#readers.filter(
      (one) =>
        inputsToRead(detached(one)).length > 1 || Object.keys(one.call.input).length > requiredOf(one).length,
    );
    return [...groupBy(atStart, ({ page }) => page)].map(([page, readers]) => ({
      page,
      moves: readers.map(detached).flatMap((one) => inputsToRead(one).map((input) => withInput(one, input))),
    }));
  }

  /** Each write between the same reads, with inputs at the edges, and in the end a reload. */
  writes(): Script[] {
    return this.#writers.flatMap((subject) => {
      const { page, call } = subject;
      const [route, role, write] = [routeOf(subject), roleOfMove(subject), named(subject)];
      const lists = this.#lists(page, call.tool);
      const id = role === 'makes' ? madeIdOf(subject) : subject.step.input[idOf(subject) ?? ''];
      const reads = [...lists, ...this.#byId(this.#readers, call.tool, id)];
      const isPutBack = role === 'changes' && undoesOf(subject).length > 0;
      // Only the fields that the explorer's own call had are put back.
      const keys = (input: object) => Object.keys(input).sort().join();
      const inputs = (
        role === 'undoes' ? [write.step.input] : inputsToWrite(subject, role === 'changes')
      ).filter((input) => !isPutBack || keys(input) === keys(call.input));
      const rounds = inputs.map((input) => [withInput(write, input), ...reads]);
      // A clean-up finds one new row, so each gets a page of its own.
      const groups =
        role === 'makes' && undoesOf(subject).length > 0 ? rounds.map((round) => [round]) : [rounds];
      return groups.map((group) => ({
        page,
        moves: [...route, ...(role === 'makes' ? lists : reads), ...group.flat(), RELOAD, ...reads],
      }));
    });
  }

  unknownIds(): Script[] {
    return this.#writers.flatMap((subject) => {
      const { call, page } = subject;
      const name = idOf(subject);
      const { description } = contextOf(call).tool;
      const changes = roleOfName(call.tool) !== undefined || isKept(eventOfCall(call));
      // A tool that also makes rows may take any id.
      const mayMake =
        roleOfMove(subject) === 'makes' || (roleOfMove(subject) === 'changes' && says(description, 'makes'));
      if (!name || !changes || mayMake) return [];
      const unknownId = unknownIdLike(call.input[name] as string | number);
      if (!fits(subject, name, unknownId)) return [];
      const move = { ...withId(subject, unknownId), unknownId };
      return { page, moves: [...routeOf(subject), move, ...this.#lists(page, call.tool)] };
    });
  }

  /** The first link to the site in each tool's answer. */
  links(): Script[] {
    return this.prober.subjects.flatMap((subject) => {
      const { call, page } = subject;
      const { origin } = new URL(contextOf(call).url);
      const source = named(subject);
      const [link] = [...leaves(call.value)].flatMap(({ path, value }) => {
        const text = String(value);
        const isPath =
          /^\/[^/\s]\S*$/.test(text) &&
          /(url|link|href)s?$/i.test(String(path.findLast((part) => typeof part === 'string')));
        const url = isPath ? text : /https?:\/\/[^\s"'<>)\]]*[^\s"'<>)\].,;:!?]/.exec(text)?.[0];
        if (!url || !URL.canParse(url, origin) || whyAvoided(new URL(url, origin).href, '', origin, []))
          return [];
        return url === text ? linkTo(source.step.as, path) : (escapeLinks(url) as string);
      });
      const moves = [...routeOf(subject), source];
      if (!link || this.whyNotRepeatable(moves)) return [];
      return { page, moves: [...moves, { step: { follow: link, by: 'explorer' }, linkOf: call.tool }] };
    });
  }

  /** A person's step between the same reads, and then a reload. It looks at each page, once a row has been made there. */
  async personSteps(): Promise<Script[]> {
    const { prober } = this;
    const { allow, deny, sharesData } = prober.bounds;
    // A control may do what a denied tool does.
    if (allow === 'read' || !prober.mayWrite || (sharesData && deny.length > 0)) return [];
    const scripts: Script[] = [];
    for (const page of new Set(this.#readers.map((one) => one.page))) {
      const maker = this.#writers.find((one) => one.page === page && roleOfMove(one) === 'makes');
      const start = maker ? [...routeOf(maker), maker, RELOAD] : [];
      const controls = await prober.open(page, async (trial) => {
        await trial.replay(start);
        await trial.webmcp.tools({ settle: true });
        return await controlsOn(trial.webmcp.page);
      });
      const texts = Object.values(maker?.call.input ?? {})
        .map(String)
        .filter((text) => text.length >= 6);
      const reads = this.#lists(page);
      for (const move of reads.length > 0
        ? personMoves(controls, sharesData ? texts : undefined).slice(0, MOST_PERSON_STEPS)
        : [])
        scripts.push({ page, moves: [...start, ...reads, move, ...reads, RELOAD, ...reads] });
    }
    return scripts;
  }

  /** One profile makes a row. Another lists, and then reads and changes that row by its id. */
  profiles(): Script[] {
    const others = this.prober.bounds.otherProfiles?.slice(0, MOST_PROFILES) ?? [];
    const makers = this.#writers.filter((one) => roleOfMove(one) === 'makes' && reachedServer(one.call));
    return makers.flatMap((maker) => {
      const { page, call } = maker;
      const id = madeIdOf(maker);
      const lists = this.#lists(page, call.tool);
      const doing = (role: string) =>
        this.#byId(
          this.#writers.filter((one) => roleOfMove(one) === role),
          call.tool,
          id,
        );
      // At least one of the edges differs from what the row holds.
      const updates = doing('changes').flatMap((one) =>
        inputsToWrite(one, true)
          .slice(0, 3)
          .map((input) => withInput(one, input)),
      );
      const attempts = [[...this.#byId(this.#readers, call.tool, id), ...updates], doing('undoes')].filter(
        ({ length }) => length > 0,
      );
      const moves = [...routeOf(maker), named(maker), ...lists];
      return others.flatMap((profile) =>
        attempts.map((some) => ({
          page,
          moves,
          other: { profile, moves: [...lists, ...some], back: lists },
        })),
      );
    });
  }
}
