// Which parameters take a row that the explorer made?
import { nounsOf, stemsOf } from '../meaning/fields.js';
import { namesAnId } from '../meaning/ids.js';
import { roleOfName } from '../meaning/tool-roles.js';
import type { Json } from '../util/json.js';
import { inBoth } from '../util/lists.js';
import type { TakenCall } from './taken-step.js';
import type { Wanted } from './wanted.js';

/** A value by which a tool may know the row. */
export interface Handle {
  value: string | number;
  /** As a later step writes it. */
  write: () => Json;
  /** The maker's parameter that it was sent in. Without one it is the id that the site gave. */
  sentAs?: string;
}

export interface MadeRow {
  maker: TakenCall;
  /** What kind of thing it is. */
  nouns: string[];
  handles: Handle[];
  /** The link to its page, if the maker answered one. */
  address?: () => string;
}

/** What a tool acts on: `comment` for `addCommentToTicket`, and `cart` for `addToCart`. */
export function subjectOf(tool: string): string | undefined {
  const words = stemsOf(tool);
  const verb = words.findIndex((word) => roleOfName(word));
  const rest = words.filter((word, index) => index !== verb && word !== 'id');
  const end = rest.findIndex((word, index) => index > 0 && /^(to|from|for|on|in|by|with)$/.test(word));
  return rest.slice(0, end < 0 ? undefined : end).at(-1);
}

export const isNumeral = (value: Json) => typeof value !== 'object' && /^\d+$/.test(String(value));

/** Whether the parameter takes the id of a thing that these nouns name. `isExact`: the id may be another kind's too. */
export function asksFor(nouns: string[], wanted: Wanted, isExact: boolean): boolean {
  if (!wanted.isId) return false;
  const named = nounsOf(wanted.name).filter((word) => !namesAnId([word]));
  if (named.length > 0) return nouns.includes(named.at(-1) ?? '');
  const subject = subjectOf(wanted.tool);
  const described = inBoth(nouns, nounsOf(wanted.description)).length > 0;
  if (roleOfName(wanted.tool) === 'makes') return described;
  if (subject === undefined || nouns.includes(subject)) return true;
  return (
    !(isExact && wanted.undoes) && (inBoth(nouns, stemsOf(wanted.tool)).length > 0 || (!isExact && described))
  );
}

/** The value by which the parameter names the row, if it takes such rows. */
export function handleFor({ handles, nouns, maker }: MadeRow, wanted: Wanted): Handle | undefined {
  const about = nounsOf(wanted.tool).filter((word) => !nounsOf(wanted.name).includes(word));
  const isAlike = roleOfName(wanted.tool) !== 'makes' && inBoth(about, nounsOf(maker.call.tool)).length > 0;
  return handles.find(({ sentAs, value }) =>
    sentAs === undefined
      ? asksFor(nouns, wanted, isNumeral(value))
      : sentAs === wanted.name &&
        (wanted.isId || wanted.undoes) &&
        (isAlike || (!wanted.isId && nouns.includes(subjectOf(wanted.tool) ?? ''))),
  );
}
