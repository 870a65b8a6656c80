import type { BaselineRule } from './rule.js';

const listing = (...statuses: string[]) => statuses.map((status, id) => ({ id, status, seen: 'just now' }));

export const propertyBroken: BaselineRule = {
  id: 'property-broken',
  severity: 'breaking',
  finds: 'A [property](properties.md) that held when it was recorded no longer does.',
  example: 'A search for open tasks now also gives some that are done.',
  records: ['properties'],
  *end({ did, claims }) {
    for (const { name, says, holds, instead, rows } of claims) {
      const held = did.properties?.[name];
      if (held === undefined || held === holds) continue;
      const amount = typeof held === 'number' ? ` (${held > 0 ? '+' : ''}${held})` : '';
      yield {
        message: `Expected, as recorded, that ${says}${amount}, but ${instead}.`,
        path: name,
        after: rows,
      };
    }
  },
  fixtures: {
    was: { tool: { readOnly: true }, input: { status: 'open' }, value: listing('open', 'open') },
    trips: { value: listing('open', 'done') },
    passes: { value: listing('open', 'open', 'open') },
  },
};
