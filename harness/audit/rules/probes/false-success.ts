import type { PendingRequest } from '../../../driver/conditions.js';
import { type Call, contextOf } from '../../../records/call.js';
import { aboutSubject, describeAnswer, saysNothingNew, signalsFailure } from '../../answers.js';
import type { Prober } from '../../prober.js';
import { acceptedWritesOf, endpointOf, NEEDS_RESET, type Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isMeantToWrite } from '../../trial-page.js';

const FAULTS = { 500: 'was answered HTTP 500', offline: 'found no network' };
type Fault = 500 | 'offline';

interface Attempt {
  fault: Fault;
  endpoint: string;
  call: Call;
}

/** Null when the tool did not get as far as its write. */
async function attempt(trial: TrialPage, subject: Subject, fault: Fault): Promise<Attempt | null> {
  const failed: string[] = [];
  const hold = (request: PendingRequest) => failed.push(endpointOf(request));
  const call = await trial.call(subject, { conditions: { fail: fault, requests: 'writes', hold } });
  const endpoint = acceptedWritesOf(subject.call)
    .map(endpointOf)
    .find((one) => failed.includes(one));
  return call && endpoint ? { fault, endpoint, call } : null;
}

function attemptsOnOnePage(prober: Prober, subject: Subject, faults: Fault[]): Promise<Attempt[]> {
  return prober.reach(subject, async (trial) => {
    // A write that is sent again after the call must not get through either.
    await trial.webmcp.conditions.impose({ fail: 'offline', requests: 'writes' });
    const attempts: Attempt[] = [];
    for (const fault of faults) {
      const made = await attempt(trial, subject, fault);
      if (!made) break;
      attempts.push(made);
    }
    return attempts;
  });
}

async function judge(prober: Prober, subject: Subject): Promise<Observation | undefined> {
  const attempts = await attemptsOnOnePage(prober, subject, [500, 'offline']);
  if (attempts.length === 0) return aboutSubject(subject, 'it did not send its write again', 'unchecked');
  // The first failure may have left the page in a state in which the tool sends nothing.
  if (attempts.length === 1) attempts.push(...(await attemptsOnOnePage(prober, subject, ['offline'])));

  const silent = attempts.filter(({ call }) => !signalsFailure(call, subject.call));
  const sure = silent.filter(({ call }) => saysNothingNew(call, subject.call));
  const shown = sure.length > 0 ? sure : silent;
  const [first] = shown;
  if (!first) return undefined;
  const when = `When its ${first.endpoint} ${shown.map(({ fault }) => FAULTS[fault]).join(', and when it ')}`;
  return sure.length > 0
    ? aboutSubject(
        subject,
        `${when}, the tool still ${describeAnswer(first.call)}. Nothing had reached the server.`,
      )
    : aboutSubject(
        subject,
        `${when}, the tool ${describeAnswer(first.call)}, and it is unclear whether that reports the failure.`,
        'undecided',
      );
}

export const falseSuccess: ProbeRule = {
  id: 'false-success',
  severity: 'warning',
  needs: 'writes',
  finds:
    'A tool that answers as usual although its write failed. The browser fails the write, with HTTP 500 and then as with no network. An answer in other words that tells of no failure is undecided.',
  fix: 'Await the write, check `response.ok`, and tell the agent when it failed.',
  example: `const response = await fetch(url, { method: 'POST', body }).catch(() => null);
if (!response?.ok)
  return { isError: true, content: [{ type: 'text', text: 'Nothing was saved. Try again.' }] };`,
  async *probe(prober) {
    for (const subject of prober.subjects) {
      const { call, route } = subject;
      const { tool } = contextOf(call);
      // The answer of a form that loads another page is the browser's, not the site's.
      if (!isMeantToWrite(subject) || (tool.kind === 'form' && call.navigation?.status)) continue;
      const overSocket = call.effects?.requests.some(({ method, writes }) => writes && method === 'SOCKET');
      if (overSocket)
        yield aboutSubject(
          subject,
          'it writes over a WebSocket, which the audit cannot make fail',
          'unchecked',
        );
      if (overSocket || acceptedWritesOf(call).length === 0) continue;
      const observation = await judge(prober, subject);
      const wasCutOff = observation?.doubt === 'unchecked' && !prober.mayWrite && route.length > 0;
      if (observation) yield wasCutOff ? { ...observation, message: NEEDS_RESET } : observation;
    }
  },
};
