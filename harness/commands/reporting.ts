import type { Report } from '../records/report.js';
import { annotationsOf } from '../report/annotations.js';
import { renderHtml } from '../report/html.js';
import { renderJUnit } from '../report/junit.js';
import { renderMarkdown } from '../report/markdown.js';
import { renderTerminal } from '../report/terminal.js';
import type { Outlet } from '../safety/outlet.js';
import { type Answer, answerOf } from './execute.js';
import type { ReportOptions } from './options.js';

/** Writes each report file that the options ask for. The answer's text is the same report, for a terminal. */
export function reportedAnswer<Result extends { ok: boolean; error?: { message: string } }>(
  outlet: Outlet,
  { junit, markdown, html }: Pick<ReportOptions, 'junit' | 'markdown' | 'html'>,
  result: Result,
  report: Report,
): Answer<Result> {
  // Redact the result first: its field names reveal secrets that the report quotes without a name.
  const answer = answerOf(outlet, result, () => renderTerminal(outlet.release(report)), result.ok);
  if (junit) outlet.write(junit, report, renderJUnit);
  if (markdown) outlet.write(markdown, report, renderMarkdown);
  if (html) outlet.write(html, report, renderHtml);
  const { GITHUB_ACTIONS, GITHUB_WORKSPACE = '.' } = process.env;
  const annotations = GITHUB_ACTIONS ? annotationsOf(outlet.release(report), GITHUB_WORKSPACE) : [];
  return { ...answer, fault: answer.result.error?.message, annotations };
}
