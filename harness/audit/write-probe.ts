// A POST may be a search. It is a write when the server's answers to other tools change with it.
import type { Open } from '../explorer/options.js';
import { isStop, Player } from '../journey/player.js';
import { type Call, contextOf } from '../records/call.js';
import type { Bounds } from '../safety/allow.js';
import { Secrets } from '../safety/secrets.js';
import { uniqueBy } from '../util/lists.js';
import type { Exercise } from './evidence.js';
import { stepOf } from './trial-page.js';
import { signsOfWriting } from './writes.js';

const MOST_PROBES = 4;

/** The first call of each tool. */
export function onePerTool(calls: Call[]): Call[] {
  return uniqueBy(calls, ({ tool }) => tool);
}

function requestsOf({ effects }: Call): string {
  return JSON.stringify(effects?.requests.map(({ method, url, body }) => [method, url, body]));
}

/** The probes whose answer is steady before the suspect's call, steady after it, and not the same. */
async function changedBy(open: Open, bounds: Bounds, suspect: Call, probes: Call[]): Promise<string[]> {
  const changed: string[] = [];
  await open(async (webmcp) => {
    const player = new Player(webmcp, { bounds, secrets: new Secrets() });
    const repeat = (call: Call) => player.take(stepOf(call, contextOf(call).options), 0);
    const offered = await webmcp.tools({ settle: true });
    const isOffered = ({ tool }: Call) => offered.some(({ name, readOnly }) => name === tool && readOnly);
    if (!isOffered(suspect)) return;
    const readings = new Map(probes.filter(isOffered).map((probe) => [probe, [] as Call[]]));
    const read = async () => {
      for (const [probe, calls] of readings) calls.push(await repeat(probe));
    };
    try {
      for (const step of [read, read, () => repeat(suspect), read, read]) await step();
    } catch (error) {
      if (isStop(error)) return;
      throw error;
    }
    for (const [{ tool }, calls] of readings) {
      const [a, b, c, d] = calls.map(({ raw }) => raw);
      const isSameQuestion = new Set(calls.map(requestsOf)).size === 1;
      const worked = calls.every(({ outcome }) => outcome === 'ok');
      if (worked && isSameQuestion && a === b && b !== c && c === d) changed.push(tool);
    }
  });
  return changed;
}

export async function probeWrites(open: Open, bounds: Bounds, calls: Call[]): Promise<Exercise['probed']> {
  const reads = onePerTool(
    calls.filter((call) => call.outcome === 'ok' && contextOf(call).tool.readOnly && !call.navigation),
  );
  const asksServer = reads.filter(({ effects }) => effects?.requests.length);
  const probes = asksServer.filter((call) => signsOfWriting(call).length === 0).slice(0, MOST_PROBES);
  const suspects = asksServer.filter(
    (call) =>
      call.effects?.requests.some(({ writes }) => writes) && signsOfWriting(call).every(({ doubt }) => doubt),
  );
  const probed: Exercise['probed'] = [];
  for (const call of probes.length > 0 ? suspects : []) {
    const once = await changedBy(open, bounds, call, probes);
    // A clock may tick at that very moment once, but hardly twice.
    const [probe] = once.length > 0 ? await changedBy(open, bounds, call, probes) : [];
    if (probe && once.includes(probe)) probed.push({ call, probe });
  }
  return probed;
}
