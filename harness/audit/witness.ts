// A POST may be a search. It is a write when the server's answers to other tools change with it.
import type { Call } from '../core/call.js';
import { circumstancesOf } from '../driver/circumstances.js';
import { ToolNotFoundError } from '../driver/errors.js';
import type { Open } from '../journey/explorer.js';
import type { Exercise } from './evidence.js';
import { signsOfWriting } from './writes.js';

const MOST_WITNESSES = 4;

/** The first call of each tool. */
export function onePerTool(calls: Call[]): Call[] {
  return calls.filter((call, index) => calls.findIndex(({ tool }) => tool === call.tool) === index);
}

function requestsOf({ effects }: Call): string {
  return JSON.stringify(effects?.requests.map(({ method, url, body }) => [method, url, body]));
}

/** The witnesses whose answer is steady before the suspect's call, steady after it, and not the same. */
async function changedBy(open: Open, suspect: Call, witnesses: Call[]): Promise<string[]> {
  const changed: string[] = [];
  await open(async (webmcp) => {
    const repeat = (call: Call) =>
      webmcp.attempt(call.tool, call.input, { ...circumstancesOf(call).manner, wait: 0, by: 'explorer' });
    const offered = await webmcp.tools({ settle: true });
    const isOffered = ({ tool }: Call) => offered.some(({ name, readOnly }) => name === tool && readOnly);
    if (!isOffered(suspect)) return;
    const readings = new Map(witnesses.filter(isOffered).map((witness) => [witness, [] as Call[]]));
    const read = async () => {
      for (const [witness, calls] of readings) calls.push(await repeat(witness));
    };
    try {
      for (const step of [read, read, () => repeat(suspect), read, read]) await step();
    } catch (error) {
      if (error instanceof ToolNotFoundError) return;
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

export async function witnessWrites(open: Open, calls: Call[]): Promise<Exercise['witnessed']> {
  const reads = onePerTool(
    calls.filter((call) => call.outcome === 'ok' && circumstancesOf(call).tool.readOnly && !call.navigation),
  );
  const asksServer = reads.filter(({ effects }) => effects?.requests.length);
  const witnesses = asksServer.filter((call) => signsOfWriting(call).length === 0).slice(0, MOST_WITNESSES);
  const suspects = asksServer.filter(
    (call) =>
      call.effects?.requests.some(({ writes }) => writes) && signsOfWriting(call).every(({ doubt }) => doubt),
  );
  const witnessed: Exercise['witnessed'] = [];
  for (const call of witnesses.length > 0 ? suspects : []) {
    const once = await changedBy(open, call, witnesses);
    // A clock may tick at that very moment once, but hardly twice.
    const [witness] = once.length > 0 ? await changedBy(open, call, witnesses) : [];
    if (witness && once.includes(witness)) witnessed.push({ call, witness });
  }
  return witnessed;
}
