import type { Entry, Report } from '../../records/report.js';
import { unique } from '../../util/lists.js';
import type { Markup } from '../markup.js';
import { markup } from '../markup.js';

interface Facet {
  key: string;
  label: string;
  values: string[];
  valueOf: (entry: Entry) => string | null | undefined;
}

const FACETS = [
  { key: 'severity', label: 'Severity', valueOf: ({ label }: Entry) => label },
  { key: 'subject', label: 'Tool', valueOf: ({ subject }: Entry) => subject },
  { key: 'profile', label: 'Profile', valueOf: ({ profile }: Entry) => profile },
];

const optionOf = ({ key, values, valueOf }: Facet, entry: Entry) =>
  `${key}-${values.indexOf(valueOf(entry) ?? '')}`;

/**
 * Filters that need no script: a rule for each option hides what lacks its class while it is chosen.
 * Classes and rules hold numbers, and never a page's text.
 */
export class Filters {
  readonly #facets: Facet[];

  constructor(
    { cases }: Report,
    private readonly entries: Entry[],
  ) {
    const isOfScenarios = entries.every(
      ({ subject, id }) => id === null && cases.some(({ name }) => name === subject),
    );
    this.#facets = FACETS.map((facet) => ({
      ...facet,
      label: facet.key === 'subject' && isOfScenarios ? 'Scenario' : facet.label,
      values: unique(entries.flatMap((entry) => facet.valueOf(entry) ?? [])),
    })).filter(({ values }) => values.length > 0);
  }

  classesOf(entry: Entry): string {
    return ['entry', ...this.#facets.map((facet) => optionOf(facet, entry))].join(' ');
  }

  get style(): string {
    const rules = this.#facets.flatMap(({ key, values }) =>
      values.map((_, index) => {
        const name = `${key}-${index}`;
        return `body:has(#${name}:checked) :is(.entry:not(.${name}), .entries:not(:has(.${name}))) { display: none; }\n`;
      }),
    );
    const whileShown = (entry: Entry) =>
      this.#facets
        .map((facet) => `:has(#${facet.key}-all:checked, #${optionOf(facet, entry)}:checked)`)
        .join('');
    const matches = unique(this.entries.map(whileShown)).map(
      (when) => `body${when} .no-match { display: none; }\n`,
    );
    return [...rules, ...matches].join('');
  }

  get noMatch(): Markup | null {
    return this.#facets.length === 0
      ? null
      : markup`<p class="no-match" role="status">Nothing matches these filters. <button type="reset" form="filters">Clear the filters</button></p>`;
  }

  get form(): Markup | null {
    const menus = this.#facets.map(({ key, label, values }) => {
      const options = values.map((value, index) => markup`<option id="${key}-${index}">${value}</option>`);
      return markup`<div><label for="${key}">${label}</label><select id="${key}"><option id="${key}-all">All</option>${options}</select></div>`;
    });
    return menus.length === 0
      ? null
      : markup`<form id="filters" aria-label="Filters">${menus}<button type="reset">Show all</button></form>`;
  }
}
