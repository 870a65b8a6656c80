import type { Audit } from '../audit/audit.js';
import { describeLinks } from '../explorer/notes.js';
import type { Finding, Unsettled } from '../audit/finding.js';
import type { Case, Entry, Report } from '../records/report.js';
import { groupBy } from '../util/lists.js';
import { listed, plural, show } from '../util/text.js';

function findingEntry(finding: Finding): Entry {
  const { rule, severity, tool, message, fix, example, input, page, scenario, source } = finding;
  return {
    level: severity === 'error' ? 'fail' : 'warn',
    label: severity,
    id: rule,
    subject: tool,
    message,
    source,
    details: Object.entries({
      Page: page,
      Input: input && show(input),
      Fix: fix,
      Example: example,
      Scenario: scenario,
    }).flatMap(([label, text]) => (text ? [{ label, text }] : [])),
  };
}

function undecidedEntry({ rule, tool, message }: Unsettled): Entry {
  return { level: 'info', label: 'undecided', id: rule, subject: tool, message, details: [] };
}

function caseOf(id: string, audit: Audit): Case {
  const findings = audit.findings.filter(({ rule }) => rule === id);
  const undecided = audit.undecided.filter(({ rule }) => rule === id);
  const entries = [...findings.map(findingEntry), ...undecided.map(undecidedEntry)];
  if (entries.some(({ level }) => level === 'fail')) return { name: id, status: 'failed', entries };
  const gap = audit.unchecked.find(({ rule, tool }) => rule === id && tool === null);
  return { name: id, status: gap ? 'skipped' : 'passed', note: gap?.message, entries };
}

/** Tools that were left out for one reason share a line. */
function notesOf({ unchecked }: Audit): string[] {
  const ofTools = unchecked.filter(({ tool }) => tool !== null);
  return [...groupBy(ofTools, ({ rule, message }) => `${rule} ${message}`).values()].map((gaps) => {
    const [{ rule, message }] = gaps as [Unsettled];
    const tools = listed(gaps.map(({ tool }) => tool));
    return `${rule ? `Not checked for ${rule}` : 'Not seen working'}: ${tools} (${message.replace(/\.$/, '')}).`;
  });
}

export function auditReport(audit: Audit, title: string, environment: string): Report {
  const { ok, findings, tools, calls, rules, pages, unvisited = [], deadEnds = [] } = audit;
  const count = (grade: string) =>
    plural(findings.filter(({ severity }) => severity === grade).length, grade);
  const tokens = tools.reduce((sum, tool) => sum + tool.tokens, 0);
  const cost = tools.length > 0 ? ` of about ${tokens.toLocaleString('en')} tokens` : '';
  return {
    title,
    environment,
    ok,
    summary: `${count('error')} and ${count('warning')} in ${plural(tools.length, 'tool')}${cost}${pages ? ` on ${plural(pages.length, 'page')}` : ''}, after ${plural(calls, 'call')}`,
    cases: rules.map((id) => caseOf(id, audit)),
    notes: [...notesOf(audit), ...describeLinks({ unvisited, deadEnds })],
  };
}
