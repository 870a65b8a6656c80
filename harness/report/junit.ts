import type { Case, Entry, Report } from '../records/report.js';
import { freeName } from '../util/text.js';
import { evidenceLines } from './evidence.js';
import { markup, type Markup } from './markup.js';
import { oneLine } from './printable.js';
import { gridText } from './table.js';

/** JUnit XML that has a failure exactly when the report is not ok. */
export function renderJUnit(report: Report): string {
  const cases = withDistinctNames(agreeingCases(report));
  const count = (status: Case['status']) => cases.filter((each) => each.status === status).length;
  const time = seconds(cases.reduce((sum, { durationMs = 0 }) => sum + durationMs, 0));
  const totals = markup`tests="${cases.length}" failures="${count('failed')}" errors="0" skipped="${count('skipped')}" time="${time}"`;

  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="webmcp-harness" ${totals}>
  <testsuite name="${oneLine(report.title)}" ${totals}>
    <properties>
      <property name="environment" value="${oneLine(report.environment)}"/>
    </properties>${cases.map((each) => testCase(each, report.title))}
    <system-out>${[report.summary, ...(report.grid ? [gridText(report.grid)] : []), ...report.notes].join('\n')}</system-out>
  </testsuite>
</testsuites>
`.text;
}

/** CI reads only the cases, so they must tell the same story as `ok`. */
function agreeingCases({ ok, cases, summary }: Report): Case[] {
  if (ok) return cases.map((each) => (each.status === 'failed' ? { ...each, status: 'passed' } : each));
  const isFailed = ({ status, entries }: Case) =>
    status === 'failed' || entries.some(({ level }) => level === 'fail');
  if (!cases.some(isFailed))
    return [...cases, { name: 'the run', status: 'failed', note: summary, entries: [] }];
  return cases.map((each) => (isFailed(each) ? { ...each, status: 'failed' } : each));
}

/** CI keeps one result for each name, so a pass could hide a failure of the same name. */
function withDistinctNames(cases: Case[]): Case[] {
  const names = cases.map(({ name }) => oneLine(name));
  const taken = new Set<string>();
  return cases.map((each) => {
    const name = oneLine(each.name);
    const isShared = names.indexOf(name) !== names.lastIndexOf(name);
    const wanted = isShared && each.origin ? `${name} (${oneLine(each.origin)})` : name;
    return { ...each, name: freeName(wanted, taken) };
  });
}

function testCase({ name, status, note, durationMs = 0, entries }: Case, suite: string): Markup {
  const failures = status === 'failed' ? entries.filter(({ level }) => level === 'fail') : [];
  const output = [note, ...entries.filter((entry) => !failures.includes(entry)).map(describe)].filter(
    Boolean,
  );
  const [first] = failures;

  const children = [
    status === 'skipped' && markup`<skipped message="${oneLine(note ?? '')}"/>`,
    status === 'failed' &&
      markup`<failure type="${first?.id ?? 'failed'}" message="${oneLine(first?.message ?? note ?? 'Failed')}">${failures.map(describe).join('\n\n')}</failure>`,
    output.length > 0 && markup`<system-out>${output.join('\n\n')}</system-out>`,
  ];
  return markup`
    <testcase classname="${oneLine(suite)}" name="${oneLine(name)}" time="${seconds(durationMs)}">${children}</testcase>`;
}

function describe(entry: Entry): string {
  const { label, subject, id, profile, changeId } = entry;
  const heading = [label, subject, id, profile && `as ${profile}`, changeId && `[${changeId}]`];
  return [heading.filter(Boolean).join('  '), entry.message, ...evidenceLines(entry)].join('\n');
}

function seconds(milliseconds: number): string {
  return (milliseconds / 1000).toFixed(3);
}
