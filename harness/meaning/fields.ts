import { inBoth } from '../util/lists.js';
import { wordsOfName } from '../util/text.js';
import { roleOfName } from './tool-roles.js';
import { says } from './lexicon.js';

// What does a field hold, going by its name?

/** In the order in which they are tried: a "first name" is more than a "name". */
const FIELD_KINDS = [
  'email',
  'phone',
  'url',
  'time',
  'colour',
  'postcode',
  'destination',
  'origin',
  'country',
  'street',
  'firstName',
  'lastName',
  'name',
] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export function kindOfField(name: string): FieldKind | undefined {
  return FIELD_KINDS.find((kind) => says(name, `${kind}Fields`));
}

/** The words of a name without a plural's ending, so that `productIds` meets `product`. */
export function stemsOf(name: string): string[] {
  return wordsOfName(name).map((word) => word.replace(/(?<=..)s$/, ''));
}

/** What a name is about: `cart` for `addToCart`. */
export function nounsOf(name: string): string[] {
  return stemsOf(name)
    .filter((word) => !says(word, 'fillers', 'whole') && word !== 'id')
    .filter((word, index) => index > 0 || !roleOfName(word));
}

/** Whether two names are about the same thing, as `addToCart` and `getCart` are. */
export function shareNoun(a: string, b: string): boolean {
  return inBoth(nounsOf(a), nounsOf(b)).length > 0;
}
