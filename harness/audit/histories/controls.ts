// The page's own checkboxes, lists and fields, which a person may use beside the agent.
import type { Page } from 'playwright';
import { escapeLinks } from '../../journey/links.js';
import { roleOfName } from '../../meaning/tool-roles.js';
import { groupBy } from '../../util/lists.js';
import type { ActionMove } from './script.js';

const MOST_OF_A_KIND = 2;

export interface Control {
  kind: string;
  label: string;
  value: string | boolean;
  other: string | boolean;
  /** The text of the row that it stands in. */
  row: string | undefined;
}

/** Runs in the page, so it may use nothing from outside. */
function describeControls(elements: Element[]): Control[] {
  return (elements as (HTMLInputElement | HTMLSelectElement)[]).flatMap((element): Control[] => {
    const caption = element.labels?.[0]?.cloneNode(true) as Element | undefined;
    for (const inner of caption?.querySelectorAll('select, textarea') ?? []) inner.remove();
    const label = (element.ariaLabel || caption?.textContent || '').replace(/\s+/g, ' ').trim();
    const row = element.closest('li, tr, article, [role=row], [role=listitem]')?.textContent ?? undefined;
    if (element instanceof HTMLSelectElement) {
      const other = [...element.options].find((one) => !one.selected && !one.disabled && one.value);
      return other ? [{ kind: 'list', label, row, value: element.value, other: other.value }] : [];
    }
    if (element.matches('[type=checkbox], [role]:not(input, textarea)')) {
      const value = element.checked ?? element.ariaChecked === 'true';
      return [{ kind: 'checkbox', label, row, value, other: !value }];
    }
    const { value, type } = element;
    const other = type === 'number' ? String(Number(value) + 1) : `${value} too`;
    // An empty field waits for a button, or is a search.
    return value ? [{ kind: 'field', label, row, value, other }] : [];
  });
}

export function controlsOn(page: Page): Promise<Control[]> {
  return page
    .locator(
      'input:is([type=checkbox], [type=text], [type=number], :not([type])), textarea, select:not([multiple]), [role=checkbox], [role=switch]',
    )
    .and(page.locator(':not(:disabled, [readonly], [aria-disabled=true])'))
    .filter({ visible: true })
    .evaluateAll(describeControls);
}

/**
 * A few steps for each kind of control, each with the step that undoes it. `ownTexts` is given on shared data: then
 * only a row with one of these texts, which the audit made, is changed.
 */
export function personMoves(controls: Control[], ownTexts?: string[]): ActionMove[] {
  const isHarmless = (name: string | boolean) =>
    !['undoes', 'commits', 'leaves'].includes(roleOfName(String(name)) ?? '');
  const usable = controls.filter((control) => {
    const { label, other, row } = control;
    const twins = controls.filter((one) => one.label === label);
    const isOwn = twins.length === 1 && (row === undefined || ownTexts?.some((text) => row.includes(text)));
    // In a row, the label is the row's own text, whatever verb that starts with.
    const isRowsText = row !== undefined && row.trim().startsWith(label);
    return (
      label &&
      twins[0] === control &&
      (isRowsText || isHarmless(label)) &&
      isHarmless(other) &&
      (!ownTexts || isOwn)
    );
  });
  return [...groupBy(usable, ({ kind, row }) => `${kind} ${row === undefined}`).values()]
    .flatMap((alike) => alike.slice(0, MOST_OF_A_KIND))
    .map(({ label, value, other }) => ({
      step: { fill: { [label]: escapeLinks(other) as typeof other }, by: 'explorer' },
      putBack: { fill: { [label]: escapeLinks(value) as typeof value } },
    }));
}
