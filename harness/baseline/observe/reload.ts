import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { GONE } from '../../driver/page-channel.js';
import type { WebMCP } from '../../driver/webmcp.js';
import type { Player } from '../../journey/player.js';
import { isStop } from '../../journey/player.js';
import { claimsToRead } from '../../meaning/tool-roles.js';
import type { Reading } from '../../records/effects.js';
import { isCall, type Step } from '../../records/journey.js';
import type { Tool } from '../../records/tool.js';
import { countdown, hasRunOut, LATE, within } from '../../util/deadline.js';
import { withConcurrent } from '../effects/concurrent.js';
import type { JourneyContext } from './journey-context.js';
import type { Normaliser } from './observed-call.js';
import { callsOf, type ObservedCall, type ObservedJourney, type Reloaded } from './observed-call.js';
// Whether writes lasted: what the page shows after a reload, and what its reading tools answer.

const MOST_READS = 3;
const LOOK_AGAIN_MS = 100;
const LONGEST_DRAWING_MS = 2000;

async function readPage({ channel, page, timeout }: WebMCP): Promise<Reading> {
  const reading = await within(channel.ask(page.mainFrame(), 'reading'), timeout);
  return reading === LATE || reading === GONE ? { texts: [], states: [] } : reading;
}

/** Reads the page until two readings agree, or until the deadline. */
export async function readPageAtRest(webmcp: WebMCP): Promise<Reading> {
  const left = countdown(LONGEST_DRAWING_MS);
  for (let before = await readPage(webmcp); ; ) {
    await delay(LOOK_AGAIN_MS);
    const now = await readPage(webmcp);
    if (isDeepStrictEqual(before, now) || hasRunOut(left)) return now;
    before = now;
  }
}

/** Whether the call was seen to write. Its declaration cannot say: a form with no method looks like a read, and may post. */
export function leftSomething({ call, tool }: Pick<ObservedCall, 'call' | 'tool'>): boolean {
  const effects = call.effects && withConcurrent(call.effects);
  const wrote = effects && (effects.requests.some(({ writes }) => writes) || effects.storage.length > 0);
  return Boolean(wrote) && call.outcome === 'ok' && !tool.readOnly;
}

/**
 * The indexes of the reads to make again: those after the run's last write, or else those before it. Null when the run
 * wrote nothing that could last.
 */
export function readsToRepeat(run: ObservedJourney): number[] | null {
  if (!callsOf(run).some(leftSomething)) return null;
  const reads = new Map<string, number>();
  for (const [index, step] of run.steps.entries()) {
    if ('call' in step && step.tool.readOnly && step.call.outcome === 'ok')
      reads.set(JSON.stringify([step.call.tool, step.call.input]), index);
  }
  const all = [...reads.values()].sort((a, b) => a - b);
  const late = all.filter((index) => index > lastWriteOf(run));
  return (late.length > 0 ? late : all).slice(-MOST_READS);
}

export function lastWriteOf({ steps }: ObservedJourney): number {
  return steps.findLastIndex((step) => 'call' in step && (leftSomething(step) || !claimsToRead(step.tool)));
}

/** Makes the journey's reads again, as far as the page still offers them. */
export async function readAgain(
  { webmcp }: JourneyContext,
  player: Player,
  normaliser: Normaliser,
  reads: (readonly [index: number, step: Step | undefined])[],
  wait: number,
): Promise<Reloaded['answers']> {
  const answers: Reloaded['answers'] = {};
  for (const [index, step] of reads) {
    if (!step || !isCall(step)) continue;
    const isOffered = (tools: Tool[]) => tools.some(({ name, readOnly }) => name === step.call && readOnly);
    if (!isOffered(await webmcp.toolsWhen(isOffered, wait))) continue;
    try {
      answers[index] = normaliser.observed(await player.take({ ...step, as: undefined }, 0), []);
    } catch (error) {
      if (!isStop(error)) throw error;
    }
  }
  return answers;
}

/** False when the page cannot be loaded again, as one that only a POST leads to. */
export async function reloadPage(player: Player): Promise<boolean> {
  try {
    return ((await player.act({ reload: true })) ?? 0) < 400;
  } catch (error) {
    if (!isStop(error)) throw error;
    return false;
  }
}
