// The audit as one HTML page: what is wrong, then which tools were exercised, and then the rules.
import type { Audit } from '../audit/audit.js';
import type { Rule } from '../audit/rule.js';
import { RULES } from '../audit/rules/index.js';
import type { Report } from '../records/report.js';
import { groupBy, unique } from '../util/lists.js';
import { plural } from '../util/text.js';
import { describeLinks } from '../explorer/notes.js';
import { reportDocument } from './html.js';
import { briefItem, card } from './html/card.js';
import { badge, list, notesSection, section } from './html/parts.js';
import { STYLE } from './html/style.js';
import { markup } from './markup.js';
import { outline } from './outline.js';

interface AuditPage {
  report: Report;
  tools: { name: string; isExercised: boolean; remark: string }[];
  /** What each rule finds. */
  rules: { id: string; finds: string }[];
}

export function auditPage(audit: Audit, report: Report, extraRules: Rule[] = []): AuditPage {
  const { unchecked, unvisited = [], deadEnds = [] } = audit;
  const tools = audit.tools.map(({ name, calls }) => {
    const gaps = unchecked.filter(({ tool }) => tool === name);
    const remarks = gaps.map(({ rule, message }) => (rule ? `Not checked for ${rule}: ${message}` : message));
    const worked = calls > 0 ? [`${plural(calls, 'call')} worked`] : [];
    return { name, isExercised: calls > 0, remark: unique([...worked, ...remarks]).join('\n') };
  });
  return {
    report: { ...report, notes: describeLinks({ unvisited, deadEnds }) },
    tools: tools.sort((a, b) => Number(a.isExercised) - Number(b.isExercised)),
    rules: [...RULES, ...extraRules].map(({ id, finds }) => ({ id, finds })),
  };
}

export function auditAsHtml({ report, tools, rules }: AuditPage): string {
  const { fail, warn, info, skipped, passed } = outline(report);
  const cards = [...fail, ...warn].map((placed, index) => card(placed, '', `entry-${index + 1}`, new Set()));
  const toolItems = tools.map(
    ({ name, isExercised, remark }) =>
      markup`<li>${isExercised ? badge('passed', 'exercised') : badge('skipped', 'not exercised')}<b>${name}</b><span>${remark}</span></li>`,
  );
  const idle = [...groupBy(skipped, ({ note }) => note)].map(
    ([note, cases]) =>
      markup`<li>${badge('skipped', 'not checked')}<b>${note}</b><span>${cases.map(({ name }) => name).join(', ')}</span></li>`,
  );
  const clean = passed
    .filter(({ entries }) => entries.length === 0)
    .map(
      ({ name }) => markup`<li><b>${name}</b><span>${rules.find(({ id }) => id === name)?.finds}</span></li>`,
    );
  const exercised = tools.filter(({ isExercised }) => isExercised).length;
  return reportDocument(
    report,
    STYLE,
    markup`${section('What is wrong', cards)}
${section(`Tools: ${exercised} of ${tools.length} exercised`, list(toolItems))}
${section('Undecided', list(info.map((placed) => briefItem(placed, ''))))}
${section('Rules that had nothing to check', list(idle))}
${notesSection(report.notes)}
${clean.length > 0 && markup`<details><summary>${plural(clean.length, 'rule')} found nothing</summary><ul>${clean}</ul></details>`}`,
  );
}
