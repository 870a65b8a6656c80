import type { Entry } from '../../records/report.js';
import { detailsOf } from '../evidence.js';
import { type Markup, markup } from '../markup.js';
import type { EntryInCase } from '../outline.js';
import { DIFF_SIGNS, valueDiff } from '../value-diff.js';
import { badge, cell, htmlTable } from './parts.js';
import { picturePair, type ShownPictures } from './pictures.js';

function diffBlock(values: NonNullable<Entry['values']>): Markup {
  const lines = valueDiff(values).map(({ side, parts }) => {
    const sharesWords = parts.some(({ text, differs }) => !differs && text.trim() !== '');
    const text = parts.map(({ text: part, differs }) =>
      sharesWords && differs && part ? markup`<mark>${part}</mark>` : part,
    );
    const signed = markup`<span class="sign">${DIFF_SIGNS[side]}</span><span>${text}</span>`;
    if (side === 'removed') return markup`<del>${signed}</del>`;
    return side === 'added' ? markup`<ins>${signed}</ins>` : markup`<div class="${side}">${signed}</div>`;
  });
  return markup`<p class="quiet">Before (-) and now (+)</p><div class="diff">${lines}</div>`;
}

/** A field, since Tab reaches one and its text can be selected with no script. */
function copyable(label: string, command: string): Markup {
  return markup`<textarea readonly rows="1" aria-label="${label}">${command}</textarea>`;
}

function commandBlock(label: string, command: string | undefined): Markup | null {
  return command ? markup`<div><p class="quiet">${label}</p>${copyable(label, command)}</div>` : null;
}

/** An entry with all its evidence. `id` is unique in the file. */
export function card(
  { entry, within }: EntryInCase,
  classes: string,
  id: string,
  shown: ShownPictures,
): Markup {
  const place = [entry.id, within && `in ${within}`, entry.profile && `as ${entry.profile}`].filter(Boolean);
  const details = detailsOf(entry).map(({ label, text }) => markup`<dt>${label}</dt><dd>${text}</dd>`);
  const sideBySide =
    entry.sideBySide &&
    htmlTable(
      entry.sideBySide.headings,
      entry.sideBySide.rows.map((row) => row.map(cell)),
    );
  return markup`
<article class="${entry.level} ${classes}" id="${id}">
<h3>${badge(entry.level, entry.label)} ${entry.subject} <small>${place.join(' · ')}</small> ${entry.changeId && markup`<code>${entry.changeId}</code>`}</h3>
<p>${entry.message}</p>
${details.length > 0 && markup`<dl>${details}</dl>`}
${entry.values && diffBlock(entry.values)}
${sideBySide}
${entry.pictures && picturePair(entry.pictures, id, shown)}
<div class="commands">${commandBlock('If this is wanted, accept it', entry.accept)}${commandBlock('Reproduce', entry.reproduce)}</div>
</article>`;
}

/** An entry on one line. */
export function briefItem({ entry }: EntryInCase, classes: string): Markup {
  const subject = entry.subject && markup`<b>${entry.subject}</b>`;
  const place = [entry.id, entry.profile && `as ${entry.profile}`].filter(Boolean).join(' · ');
  const accept = entry.accept
    ? copyable('If this is wanted, accept it', entry.accept)
    : entry.changeId && markup`<code>${entry.changeId}</code>`;
  return markup`<li class="${classes}">${badge(entry.level, entry.label)}${subject}<span>${entry.message}</span><small>${place}</small>${accept}</li>`;
}
