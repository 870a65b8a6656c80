import type { CheckResult } from '../baseline/check/check.js';
import type { Policy } from '../baseline/grade/policy.js';
import type { Screenshots } from '../baseline/observe/screenshots.js';
import { type Change, SEVERITIES, type Severity } from '../records/change.js';
import { titleOfJourney } from '../records/journey.js';
import type { Detail, Entry, Report } from '../records/report.js';
import type { Json } from '../util/json.js';
import { plural, show } from '../util/text.js';
import { picturesAround } from './picture-outlines.js';

export interface ReportContext {
  title: string;
  environment: string;
  policy: Pick<Policy, 'fails'>;
  notes?: string[];
  /** The live site's pictures, and those of the old site if it was at hand. */
  screenshots?: Screenshots;
  oldScreenshots?: Screenshots;
}

const LONGEST_VALUE = 700;

function detailsOf(change: Change): Detail[] {
  const { input, witness, journey, step, occurrences, alsoIn, followedBy, stale, ignore } = change;
  const asText = (value: Json | undefined) =>
    value === undefined || typeof value === 'string' ? value : show(value, LONGEST_VALUE);
  const again = occurrences ? `, and ${plural(occurrences - 1, 'more call')}` : '';
  const all = {
    Input: asText(input),
    'Now rejected': asText(witness),
    At: step === undefined ? undefined : `"${journey}", step ${step}${again}`,
    'Old site':
      stale === undefined ? undefined : stale ? 'shows it too: the baseline is stale' : 'does not show it',
    'Also in': alsoIn?.join(', '),
    'Also affects': followedBy?.join(', '),
    'If this is analytics': ignore && `add to the config: ${ignore}`,
  };
  return Object.entries(all).flatMap(([label, text]) => (text === undefined ? [] : [{ label, text }]));
}

function picturesOf(
  change: Change,
  { screenshots, oldScreenshots }: Pick<ReportContext, 'screenshots' | 'oldScreenshots'>,
): Entry['pictures'] {
  if (change.step === undefined || !screenshots) return undefined;
  const journey = titleOfJourney({ name: change.journey ?? '', profile: change.profile });
  return {
    old: oldScreenshots && picturesAround(change, oldScreenshots.get(journey)),
    new: picturesAround(change, screenshots.get(journey)),
  };
}

export function entryOf(
  change: Change,
  framing: Pick<ReportContext, 'policy' | 'screenshots' | 'oldScreenshots'>,
): Entry {
  const { id, severity, kind, tool, profile, message, before, after, reproduce, accept } = change;
  const fails = framing.policy.fails(severity);
  return {
    level: fails ? 'fail' : severity === 'risky' ? 'warn' : 'info',
    label: severity,
    id: kind,
    subject: tool,
    profile: profile ?? undefined,
    isGeneral: change.step === undefined,
    message,
    source: change.source,
    changeId: id,
    accept,
    details: [],
    ...((fails || severity !== 'safe') && {
      details: detailsOf(change),
      values: before === undefined && after === undefined ? undefined : { before, after },
      reproduce,
      pictures: picturesOf(change, framing),
    }),
  };
}

const MEANINGS: Record<Severity, (count: number) => string> = {
  breaking: (count) => (count === 1 ? ' (a proven loss)' : ' (proven losses)'),
  risky: (count) => (count === 1 ? ' (needs a decision)' : ' (need a decision)'),
  safe: () => '',
};

function countsOf(changes: Change[]): string {
  const counts = SEVERITIES.map(
    (severity) => [changes.filter((change) => change.severity === severity).length, severity] as const,
  );
  const parts = counts
    .filter(([count]) => count > 0)
    .map(([count, severity]) => plural(count, `${severity} change`) + MEANINGS[severity](count));
  return parts.join(', ') || 'No change';
}

export function checkReport(
  { ok, changes, journeys, uncompared, data, partialOf }: CheckResult,
  framing: ReportContext,
): Report {
  const calls = journeys.reduce((sum, journey) => sum + journey.calls, 0);
  const skipped = journeys.filter(({ status }) => status === 'skipped').length;
  const flaky = journeys.filter(({ status }) => status === 'flaky').length;
  const cases = journeys.map(({ name, profile, status, reason, durationMs }) => {
    const entries = changes
      .filter((change) => change.journey === name && (change.profile ?? null) === profile)
      .map((change) => entryOf(change, framing));
    const failsForOtherJourney = status === 'failed' && !entries.some(({ level }) => level === 'fail');
    return {
      name: titleOfJourney({ name, profile }),
      status: status === 'flaky' ? 'passed' : status,
      durationMs,
      note:
        reason ??
        (failsForOtherJourney ? 'because of a change that is listed under another journey' : undefined),
      entries,
    };
  });
  const gaps = [
    partialOf !== undefined && `a partial check (the baseline has ${plural(partialOf, 'journey')})`,
    skipped > 0 && `${plural(skipped, 'journey')} cut short`,
    flaky > 0 && plural(flaky, 'flaky journey'),
    uncompared.calls > 0 && `${plural(uncompared.calls, 'call')} not compared`,
    uncompared.tools.length > 0 && `${plural(uncompared.tools.length, 'tool')} never called`,
    data === 'live' &&
      "with live data, so the site's own values and the length and order of its lists were not compared",
  ];
  return {
    title: framing.title,
    environment: framing.environment,
    ok,
    summary: [
      `${countsOf(changes)} in ${plural(calls, 'call')} on ${plural(journeys.length, 'journey')}`,
      ...gaps,
    ]
      .filter(Boolean)
      .join(', '),
    cases,
    notes: framing.notes ?? [],
  };
}
