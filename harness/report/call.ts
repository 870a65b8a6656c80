import { failureOf } from '../driver/errors.js';
import type { Call } from '../records/call.js';
import type { Effects } from '../records/effects.js';
import { clip, plural, show } from '../util/text.js';
import { printable } from './printable.js';
import { table } from './table.js';

const LONGEST_RESULT = 20_000;

function effectRows({ requests, storage, dialogs, downloads = [], pageErrors, seen }: Effects): string[][] {
  const text = [...seen.appeared, ...seen.revealed];
  const sights = [...(text.length > 0 ? [clip(text.join(' · '), 160)] : []), ...seen.looks];
  return [
    ...requests.map(({ method, url, status }) => [
      'Request',
      `${method} ${clip(url, 120)} → ${status ?? 'no answer'}`,
    ]),
    ...storage.map(({ area, action, key }) => ['Storage', `${action} ${area} ${show(key)}`]),
    ...dialogs.map(({ type, message }) => ['Dialog', `${type} ${show(message)}`]),
    ...downloads.map(({ type, rows }) => [
      'Download',
      `${type} file${rows ? ` with ${plural(rows, 'row')}` : ''}`,
    ]),
    ...pageErrors.map((message) => ['Page error', clip(message)]),
    ['Seen', sights.join('; ') || (seen.changed ? 'a visible change, with no new text' : 'nothing changed')],
  ];
}

export function describeCall(call: Call, environment: string): string {
  const { value, navigation, effects } = call;
  const result =
    call.raw === null ? null : typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  const failure = call.error
    ? (call.error.stack ?? call.error.message)
    : result === null
      ? failureOf(call)
      : null;
  const rows = [
    ...(navigation
      ? [['Landed on', `${navigation.url}${navigation.status ? ` (HTTP ${navigation.status})` : ''}`]]
      : []),
    ...(effects ? effectRows(effects) : []),
  ];
  const blocks = [
    result && printable(clip(result, LONGEST_RESULT)),
    failure && printable(failure),
    rows.length > 0 && table(rows),
    printable(`${call.tool}: ${call.outcome} in ${Math.round(call.durationMs)} ms. ${environment}.`),
  ];
  return blocks.filter(Boolean).join('\n\n');
}
