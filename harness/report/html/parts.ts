// The pieces that every HTML page is built from.
import type { Case, Entry } from '../../records/report.js';
import { type Markup, markup } from '../markup.js';

export function badge(tone: Entry['level'] | Case['status'], label: string): Markup {
  return markup`<span class="badge ${tone}">${label}</span>`;
}

/** A section with no content is left out. */
export function section(heading: string, content: Markup[], className = ''): Markup | false {
  return content.length > 0 && markup`<section class="${className}"><h2>${heading}</h2>${content}</section>`;
}

export function list(items: Markup[]): Markup[] {
  return items.length === 0 ? [] : [markup`<ul>${items}</ul>`];
}

export function notesSection(notes: string[]): Markup | false {
  return section('Notes', list(notes.map((note) => markup`<li>${note}</li>`)));
}

export const cell = (text: string) => markup`<td>${text}</td>`;
export const rowHeading = (text = '') => markup`<th scope="row">${text}</th>`;

export function htmlTable(headings: string[], rows: Markup[][]): Markup {
  const head = headings.map((heading) => markup`<th scope="col">${heading}</th>`);
  const body = rows.map((cells) => markup`<tr>${cells}</tr>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}
