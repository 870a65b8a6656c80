import { createHash } from 'node:crypto';
import type { Case, Grid, Report } from '../records/report.js';
import { briefItem, card } from './html/card.js';
import { Filters } from './html/filters.js';
import { badge, cell, htmlTable, list, notesSection, rowHeading, section } from './html/parts.js';
import type { ShownPictures } from './html/pictures.js';
import { STYLE } from './html/style.js';
import { markup, Markup } from './markup.js';
import { outline, type EntryInCase, remarkOn } from './outline.js';

function policyFor(style: string): string {
  const hash = createHash('sha256').update(style).digest('base64');
  return `default-src 'none'; img-src data:; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
}

/** One file that runs no script and loads nothing. */
export function renderHtml(report: Report): string {
  const { fail, warn, info, failed, skipped, passed } = outline(report);
  const entries = [...fail, ...warn, ...info].map(({ entry }) => entry);
  const filters = new Filters(report, entries);
  const style = STYLE + filters.style;
  const shown: ShownPictures = new Set();
  const cardOf = (placed: EntryInCase) =>
    card(placed, filters.classesOf(placed.entry), `entry-${entries.indexOf(placed.entry) + 1}`, shown);
  const brief = info.map((placed) => briefItem(placed, filters.classesOf(placed.entry)));

  return reportDocument(
    report,
    style,
    markup`${report.grid && section(report.grid.title, [gridTable(report.grid)])}
${filters.form}
${filters.noMatch}
${section('Failures', fail.map(cardOf), 'entries')}
${section('Warnings', warn.map(cardOf), 'entries')}
${section('For information', list(brief), 'entries')}
${entries.length > 0 && markup`<p class="quiet shown"> of ${entries.length} shown</p>`}
${section('Checked', list([...failed, ...skipped, ...passed].map(caseItem)))}
${notesSection(report.notes)}`,
  );
}

/** A page that opens with the report's verdict. */
export function reportDocument(report: Report, style: string, main: Markup): string {
  const verdict = report.ok ? 'passed' : 'failed';
  return htmlDocument(
    `${report.title}: ${verdict}`,
    style,
    markup`<header>
${badge(verdict, verdict)}
<h1>${report.summary}</h1>
<p class="quiet">${report.title} · ${report.environment}</p>
</header>
<main>
${main}
</main>`,
  );
}

export function htmlDocument(title: string, style: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policyFor(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
${body}
</body>
</html>
`.text;
}

function gridTable({ rows: [headings = [], ...rows] }: Grid): Markup {
  const body = rows.map(([name, ...cells]) => [rowHeading(name), ...cells.map(cell)]);
  return htmlTable(headings, body);
}

function caseItem(each: Case): Markup {
  return markup`<li>${badge(each.status, each.status)}<span>${each.name}</span><small>${remarkOn(each)}</small></li>`;
}
