// Reproduces a failed property in as few steps, and with as plain an input, as it can.
import { isDeepStrictEqual } from 'node:util';
import { namesAnId } from '../../meaning/ids.js';
import { isCallEvent } from '../../properties/history.js';
import { claimsAt } from '../../properties/index.js';
import { isCall } from '../../records/journey.js';
import { only, requiredOf, withInput } from './edge-inputs.js';
import { isRead, roleOfMove } from './planner.js';
import {
  linksOfMove,
  type Move,
  RELOAD,
  type Script,
  type ScriptPlayer,
  type PlayedMove,
  undoesOf,
} from './script.js';
import { type Verdict, verdictsOf } from './verdicts.js';

/** How many pages may be loaded to shrink one finding, and all of them. */
const LOADS = { each: 5, all: 25 };

/** A failed property, and the run that showed it. */
export interface Counterexample {
  script: Script;
  run: PlayedMove[];
  verdict: Verdict;
}

export const movesUpTo = ({ run, verdict }: Counterexample) =>
  run.slice(0, verdict.at + 1).flatMap(({ move }) => move ?? []);

const isChange = (move: Move) => (move.call ? !isRead(move) : 'fill' in move.step);

/** Whether the parts of the answer that the verdict rests on stay as they are in the reads after it. */
function isSteady({ run, verdict }: Counterexample): boolean {
  const [first, ...again] = run
    .slice(verdict.at)
    .map(({ event }) => event)
    .filter(isCallEvent);
  if (!first) return false;
  const varying = again.flatMap((read) =>
    claimsAt([first, 'reload', read], 2).filter(
      ({ property, holds }) => property === 'same-after-reload' && !holds,
    ),
  );
  return (
    again.length > 0 &&
    !varying.some(({ about: [place = ''] }) => verdict.places?.some((one) => one.startsWith(place)))
  );
}

export class Shrinker {
  #loadsLeft = LOADS.all;

  constructor(
    private readonly player: ScriptPlayer,
    private readonly sharesData: boolean,
  ) {}

  /** The smallest counterexample that repeats on a fresh page, or why there is none. */
  async confirm(first: Counterexample): Promise<Counterexample | string> {
    const NOT_AGAIN = 'A second run did not show it.';
    if (first.script.other) return (await this.#show(first, first.script.moves)) ?? NOT_AGAIN;
    const whole = movesUpTo(first);
    const last = whole.at(-1) as Move;
    // A value that follows the clock differs even with no write, so the read is repeated as a control.
    const compares = first.verdict.places !== undefined && whole.some(isChange);
    const control = compares
      ? [last, ...(first.verdict.rule === 'same-after-reload' ? [RELOAD, last] : [])]
      : [];
    const likely = this.#likelyCause(whole);
    const again =
      (likely.length < whole.length
        ? await this.#show(first, [...likely, ...control], likely.length)
        : undefined) ?? (await this.#show(first, [...whole, ...control], whole.length));
    if (!again) return NOT_AGAIN;
    if (compares && !isSteady(again)) return 'But that answer also varies when nothing is written.';
    return await this.#shrink(again);
  }

  async #show(
    { script, verdict: { rule, key, see } }: Counterexample,
    moves: Move[],
    within = Infinity,
  ): Promise<Counterexample | undefined> {
    const run = await this.player.play({ ...script, moves }, see);
    const verdict = verdictsOf(run).findLast(
      (one) => !one.holds && one.rule === rule && one.key === key && one.at < within,
    );
    return verdict && { script, run, verdict };
  }

  /** The moves that pass the test, and those that they cannot do without. */
  #keeping(moves: Move[], keeps: (move: Move, index: number) => boolean): Move[] {
    const kept: Move[] = [];
    const needed = new Set<string>();
    for (const [index, move] of [...moves.entries()].reverse()) {
      const isLinked = isCall(move.step) && needed.delete(move.step.as ?? '');
      // On shared data, a later write must not meet someone else's row in the place of this one.
      const guards =
        this.sharesData &&
        move.call &&
        roleOfMove(move) === 'makes' &&
        kept.some(
          (one) =>
            isChange(one) &&
            !('unknownId' in one) &&
            linksOfMove(one).length === 0 &&
            one.call?.tool !== move.call.tool,
        );
      if (!isLinked && !guards && !keeps(move, index)) continue;
      kept.unshift(move);
      for (const name of linksOfMove(move)) needed.add(name);
    }
    return kept;
  }

  /** The last change, the same read before and after it, and the way to the page. */
  #likelyCause(moves: Move[]): Move[] {
    const last = moves.at(-1) as Move;
    const change = moves.findLastIndex(isChange);
    const isSame = (move: Move) => isDeepStrictEqual(move.step, last.step);
    const before = moves.findLastIndex((move, index) => index < change && isSame(move));
    return this.#keeping(
      moves,
      (move, index) =>
        index === change ||
        index === before ||
        (!move.call && 'follow' in move.step) ||
        (index > change && (isSame(move) || move === RELOAD)),
    );
  }

  /** One step fewer, and then one value plainer. */
  *#smaller(moves: Move[]): Generator<Move[]> {
    // Most properties are about a read before and after a change, so reads are tried last.
    for (const drops of [isChange, (move: Move) => !isChange(move)]) {
      if (drops !== isChange) yield* this.#plainer(moves);
      for (const [index, move] of moves.slice(0, -1).entries()) {
        const rest = drops(move) ? this.#keeping(moves, (_, at) => at !== index) : moves;
        if (rest.length < moves.length) yield rest;
      }
    }
  }

  *#plainer(moves: Move[]): Generator<Move[]> {
    for (const move of moves) {
      if (!move.call || move.unknownId !== undefined || !isChange(move)) continue;
      const { input } = move.step;
      for (const [name, value] of Object.entries(input)) {
        const usual = move.call.input[name];
        if (String(JSON.stringify(value)).includes('${')) continue;
        // An update with no value left would show nothing once it is fixed.
        const values = Object.keys(input).filter((one) => !namesAnId([one]));
        const isOptional =
          values.includes(name) &&
          values.length > 1 &&
          !requiredOf(move).includes(name) &&
          undoesOf(move).length === 0;
        const plain = isOptional ? only(input, (one) => one !== name) : { ...input, [name]: usual ?? value };
        if (!isDeepStrictEqual(plain, input))
          yield moves.map((one) => (one === move ? withInput(move, plain) : one));
      }
    }
  }

  async #shrink(shown: Counterexample): Promise<Counterexample> {
    let best = shown;
    const tried = new Set<string>();
    const textOf = (moves: Move[]) => JSON.stringify(moves.map(({ step }) => step));
    // Drop the step from the known run first. If the failure goes away there, no page load is needed.
    const isWorthALoad = (moves: Move[]) => {
      const run = best.run.slice(0, best.verdict.at + 1);
      if (moves.length === run.length) return true;
      let next = 0;
      const rest = run.filter(({ move }) => move === moves[next] && ++next);
      return verdictsOf(rest).some(({ holds, key }) => !holds && key === best.verdict.key);
    };
    while (tried.size < LOADS.each && this.#loadsLeft > 0) {
      const moves = [...this.#smaller(movesUpTo(best))].find(
        (one) => !tried.has(textOf(one)) && isWorthALoad(one),
      );
      if (!moves) break;
      tried.add(textOf(moves));
      this.#loadsLeft--;
      best = (await this.#show(best, moves)) ?? best;
    }
    return best;
  }
}
