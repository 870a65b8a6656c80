import type { PendingRequest } from '../../../driver/conditions.js';
import { asksToChange, parametersSentBy, type Sent } from '../../../meaning/writes.js';
import { type Call, contextOf } from '../../../records/call.js';
import type { RequestEffect } from '../../../records/effects.js';
import { subtract } from '../../../util/lists.js';
import { aboutSubject } from '../../answers.js';
import type { Prober } from '../../prober.js';
import { acceptedWritesOf, endpointOf, NEEDS_RESET, type Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isMeantToWrite } from '../../trial-page.js';

/** Cancels the call while that request is held, and gives the writes that leave after it is let go. Null if it never came. */
async function writesAfterCancel(trial: TrialPage, subject: Subject, held: string): Promise<Sent[] | null> {
  const cancel = new AbortController();
  const sent: PendingRequest[] = [];
  let calling: Promise<Call | null> | undefined;
  await trial.webmcp.tools({ settle: true });
  await trial.webmcp.conditions.impose({
    async hold(request) {
      sent.push(request);
      if (endpointOf(request) === held) cancel.abort();
      if (cancel.signal.aborted) await Promise.allSettled([calling]);
    },
  });
  calling = trial.call(subject, { signal: cancel.signal });
  const call = await calling;
  if (!call || !cancel.signal.aborted) return null;
  // It answered without waiting, so there was nothing to cancel.
  if (call.outcome !== 'cancelled') return [];
  const begun = call.effects?.requests ?? [];
  await trial.webmcp.latest?.awaitCancelledWork();
  return subtract<Sent>(sent, begun, endpointOf).filter(asksToChange);
}

async function judge(
  prober: Prober,
  subject: Subject,
  first: RequestEffect,
): Promise<Observation | undefined> {
  const held = endpointOf(first);
  const late = await prober.reach(subject, (trial) => writesAfterCancel(trial, subject, held));
  if (!late) return aboutSubject(subject, 'it did not send its request again', 'unchecked');
  // A write that a whole call does not make takes something back, which is right.
  const usual = acceptedWritesOf(subject.call).map(endpointOf);
  const write = late.find((request) => usual.includes(endpointOf(request)));
  if (!write) return undefined;
  const message = `The call was cancelled while it waited for ${held}. When that was answered, the tool went on to send ${endpointOf(write)}`;
  const mayRead = endpointOf(write) === held && parametersSentBy(write, subject.call.input).length === 0;
  return mayRead
    ? aboutSubject(subject, `${message}, which may be a read or a write.`, 'undecided')
    : aboutSubject(subject, `${message}.`);
}

export const ignoresCancel: ProbeRule = {
  id: 'ignores-cancel',
  severity: 'warning',
  needs: 'writes',
  finds:
    "A tool that starts a write after it was cancelled. The audit holds the tool's first request, cancels the call, and lets the request go. A write that only takes something back does not count.",
  fix: 'Pass the `signal` to each request, so that a cancelled call stops before it writes.',
  example: `async execute(input, { signal } = {}) {
  const stock = await fetch('/api/stock', { signal });
  await fetch('/api/orders', { method: 'POST', body, signal });`,
  async *probe(prober) {
    for (const subject of prober.subjects) {
      const { call } = subject;
      const { tool } = contextOf(call);
      const first = call.effects?.requests.find(
        ({ tracker, background, method }) => !tracker && !background && method !== 'SOCKET',
      );
      const writesLater = acceptedWritesOf(call).some((write) => write !== first);
      if (!first || !writesLater || tool.kind === 'form' || !isMeantToWrite(subject)) continue;
      const observation = prober.mayWrite
        ? await judge(prober, subject, first)
        : aboutSubject(subject, NEEDS_RESET, 'unchecked');
      if (observation) yield observation;
    }
  },
};
