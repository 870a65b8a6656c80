import { groupBy } from '../util/lists.js';
import { clip, listed, plural, show } from '../util/text.js';
import { type AgentRun, STOP_REASONS, type TranscriptEntry } from './run.js';

/** Who chose the calls. A stand-in always says that it is one. */
export function authorOf({ model, scripted, replayed }: AgentRun): string {
  const author = scripted ? 'a scripted stand-in, not a real model' : model;
  return replayed ? `a recording of ${author}` : author;
}

export function costOf({ turns, usage, replayed, attempts }: AgentRun): string {
  const calls = plural(attempts.length, 'call');
  return replayed
    ? calls
    : `${calls}, ${plural(turns, 'turn')}, ${usage.inputTokens} tokens in, ${usage.outputTokens} out`;
}

/** The developer's log of a run, with the real errors. */
export function transcriptText(run: AgentRun, longestResult = Infinity): string {
  return [
    ...run.transcript.flatMap((entry) => linesOf(entry, longestResult)),
    ...(run.stop === 'done' ? [] : [STOP_REASONS[run.stop]]),
    `Answered by ${authorOf(run)}: ${costOf(run)}.`,
  ].join('\n');
}

/** What the reader should know about a run, whether or not it passed. */
export function notesOn(run: AgentRun): string[] {
  const leftOut = [...groupBy(run.leftOut, ({ reason }) => reason)].map(
    ([reason, tools]) => `Left out (${reason}): ${listed(tools.map(({ tool }) => tool))}.`,
  );
  return [...leftOut, ...run.warnings];
}

function linesOf(entry: TranscriptEntry, longestResult: number): string[] {
  const hanging = (text: string) => text.replaceAll('\n', '\n        ');
  if (entry.type === 'link')
    return [`link:   ${entry.path}`, `result: ${hanging(clip(entry.told, longestResult))}`];
  if (entry.type !== 'call') return [`${`${entry.type}:`.padEnd(8)}${hanging(entry.text)}`];
  return [
    `call:   ${entry.tool} ${show(entry.input, longestResult)} → ${entry.outcome}`,
    `result: ${hanging(clip(entry.told, longestResult))}`,
    ...(entry.outcome === 'threw' && entry.error ? [`threw:  ${hanging(clip(entry.error, 2000))}`] : []),
  ];
}
