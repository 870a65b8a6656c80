import { queryAll } from './roots.js';

const MOST_PER_NAME = 20;

/** The values that the page holds, by the name of the field, attribute or link parameter that holds them. */
export function pageValues(): Record<string, string[]> {
  const found = new Map<string, Set<string>>();
  const note = (name: string, value: string | undefined) => {
    const values = found.get(name) ?? new Set();
    if (name && value && value.length < 100 && values.size < MOST_PER_NAME)
      found.set(name, values.add(value));
  };

  for (const field of queryAll<HTMLInputElement>('input:not([type=hidden], [type=password]), textarea')) {
    const name = field.name || field.id;
    note(name, field.defaultValue);
    for (const option of field.list?.options ?? []) note(name, option.value);
    note(`placeholder ${name}`, field.placeholder);
  }
  for (const select of queryAll<HTMLSelectElement>('select')) {
    for (const option of select.options) note(select.name || select.id, option.value);
  }
  for (const element of queryAll<HTMLElement>('*')) {
    for (const [name, value] of Object.entries(element.dataset ?? {})) note(name, value);
  }
  for (const link of queryAll<HTMLAnchorElement>('a[href*="?"]')) {
    if (link.origin === location.origin)
      for (const [name, value] of new URLSearchParams(link.search)) note(name, value);
  }
  for (const heading of queryAll('h2, h3, h4')) note('heading', heading.textContent.trim());
  return Object.fromEntries([...found].map(([name, values]) => [name, [...values]]));
}
