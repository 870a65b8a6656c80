// A script is a few moves to make on a fresh page. Playing it gives a history, which the properties judge.
import { showsWork } from '../../explorer/call-results.js';
import { linksOfStep } from '../../journey/links.js';
import { routeOfUrl } from '../../meaning/routes.js';
import { type Event, eventOfAction, eventOfCall, isWrite } from '../../properties/history.js';
import type { Call } from '../../records/call.js';
import { type Action, type AuthoredAction, describeStep, isCall } from '../../records/journey.js';
import { quietTools } from '../../session/first-tools.js';
import { StartPageError } from '../../session/start-page.js';
import { within } from '../../util/deadline.js';
import { signalsFailure } from '../answers.js';
import type { AuditedPage, Sample } from '../evidence.js';
import type { Prober } from '../prober.js';
import type { TrialPage } from '../trial-page.js';

export interface CallMove extends Sample {
  /** The id in its input that no row has. */
  unknownId?: string | number;
}

export interface ActionMove {
  step: AuthoredAction;
  call?: undefined;
  putBack?: Action;
  /** It opens a link that this tool answered. */
  linkOf?: string;
}

export type Move = CallMove | ActionMove;

export interface Script {
  page: AuditedPage;
  moves: Move[];
  /** Then another profile makes its moves, and the first comes back. */
  other?: { profile: string; moves: Move[]; back: Move[] };
}

/** A move and what it did. A change of profile has no move. */
export interface PlayedMove {
  move?: Move;
  event: Event;
  /** Where a link led, and that document's status. */
  path?: string;
  status?: number | null;
  /** Of a reload: the text that a person could see before it, and after it. */
  screens?: [string, string];
}

export const RELOAD: ActionMove = { step: { reload: true, by: 'explorer' } };

/** As long as a scenario's `see` waits. */
const SEE_MS = 5000;

export const undoesOf = ({ step, undo }: Sample) =>
  undo?.cleanUp?.filter(({ undoes }) => undoes === step.as) ?? [];

/** The names of the earlier moves that this one, or its clean-up, takes values from. */
export function linksOfMove(move: Move): string[] {
  const steps = [move.step, ...(move.call ? undoesOf(move) : [])];
  return steps.flatMap(linksOfStep).filter((name) => !isCall(move.step) || name !== move.step.as);
}

/** Marks a write that refused in plain words as `refused`, so that later reads are not expected to show it. */
export function playedCall(move: CallMove, call: Call): PlayedMove {
  const event = eventOfCall(call);
  const isRefusal =
    call.outcome === 'ok' && isWrite(event) && (signalsFailure(call, move.call) || !showsWork(call));
  return { move, event: isRefusal ? { ...event, call: { ...call, outcome: 'refused' } } : event };
}

async function screenOf({ webmcp }: TrialPage): Promise<string> {
  await quietTools(webmcp);
  const text = await within(webmcp.channel.ask(webmcp.page.mainFrame(), 'visibleText'), SEE_MS);
  return typeof text === 'string' ? text.replace(/\s+/g, ' ') : '';
}

async function takeAction(trial: TrialPage, move: ActionMove, awaited?: string): Promise<PlayedMove | null> {
  const { step, putBack } = move;
  const { page } = trial.webmcp;
  if (move === RELOAD && awaited)
    await page
      .getByText(awaited)
      .first()
      .waitFor({ timeout: SEE_MS })
      .catch(() => {});
  const before = move === RELOAD ? await screenOf(trial) : undefined;
  if (putBack) {
    // A person's step agrees to what the page asks, and the audit's must not.
    await page.evaluate('window.confirm = () => false');
    trial.atEnd(async () => ((await trial.act(putBack)) ? [] : [describeStep(step)]));
  }
  const base = page.url();
  const done = await trial.take(step);
  const screens = before === undefined ? undefined : ([before, await screenOf(trial)] as [string, string]);
  return (
    done && {
      move,
      event: eventOfAction(step),
      path: 'follow' in step ? routeOfUrl(new URL(trial.resolve(step.follow), base).href) : undefined,
      status: done.status,
      screens,
    }
  );
}

/** Plays scripts, and remembers what their clean-ups could not take back. */
export class ScriptPlayer {
  readonly leftovers = new Set<string>();

  constructor(private readonly prober: Prober) {}

  /** A move that cannot be made is left out. `awaited` is a text that the page gets time to show before a reload. */
  async play({ page, moves, other }: Script, awaited?: string): Promise<PlayedMove[]> {
    const run: PlayedMove[] = [];
    const visit = (
      some: Move[],
      options: { profile?: string; skipsReset?: boolean; skipsCleanUp?: boolean },
      known: [CallMove, Call][] = [],
    ) =>
      this.prober.open(
        page,
        async (trial) => {
          const made: [CallMove, Call][] = [];
          for (const [move, call] of known) trial.adopt(move, call);
          await quietTools(trial.webmcp);
          for (const move of some) {
            const call = move.call && (await trial.call(move));
            const taken = move.call ? call && playedCall(move, call) : await takeAction(trial, move, awaited);
            if (move.call && call) made.push([move, call]);
            if (taken) run.push(taken);
          }
          if (!options.skipsCleanUp) for (const left of await trial.cleanUp()) this.leftovers.add(left);
          return made;
        },
        { ...options, effects: true },
      );

    const made = await visit(moves, { skipsCleanUp: other !== undefined });
    if (!other) return run;
    try {
      run.push({ event: 'other profile' });
      await visit(other.moves, { profile: other.profile, skipsReset: true, skipsCleanUp: true }, made);
    } catch (error) {
      // The site may turn that profile away.
      if (!(error instanceof StartPageError)) throw error;
    } finally {
      run.push({ event: 'other profile' });
      await visit(other.back, { skipsReset: true }, made);
    }
    return run;
  }
}
