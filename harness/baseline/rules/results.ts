import type { Json } from '../../util/json.js';
import type { CallPair } from '../check/call-pair.js';
import { type BaselineRule, ofKind } from './rule.js';

// What a call answers. docs/masking.md explains how two answers are compared.

const ofResults = {
  records: ['value', 'text', 'blocks', 'inPeriod'],
  call(this: BaselineRule, { result }: CallPair) {
    return ofKind(this.id, result);
  },
} satisfies Partial<BaselineRule>;

function answering(was: Json, trips: Json, passes: Json): BaselineRule['fixtures'] {
  return { was: { value: was }, trips: { value: trips }, passes: { value: passes } };
}

export const RESULT_RULES: BaselineRule[] = [
  {
    id: 'result-field-removed',
    severity: 'breaking',
    finds: "A field of the answer is gone, or one of an MCP result's image, audio or resource blocks.",
    example: 'Products no longer have a `price`.',
    ...ofResults,
    fixtures: answering({ name: 'Mug', price: 9 }, { name: 'Mug' }, { price: 9, name: 'Mug' }),
  },
  {
    id: 'result-field-retyped',
    severity: 'breaking',
    finds: 'A field has another JSON type.',
    example: '`price` was `9`, and is now `"9"`.',
    ...ofResults,
    fixtures: answering({ price: 9 }, { price: '9' }, { price: 10 }),
  },
  {
    id: 'result-field-added',
    severity: 'safe',
    finds: 'A field or a JSON-LD block is new.',
    example: 'Products now also have a `rating`.',
    ...ofResults,
    fixtures: answering({ price: 9 }, { price: 9, rating: 4 }, { price: 10 }),
  },
  {
    id: 'result-changed',
    severity: 'breaking',
    finds: 'A stable value changed, a list has another length, or a text changed by more than a rewording.',
    example: '"Your payment was accepted." became "Your payment was refused."',
    affectsLaterSteps: true,
    ...ofResults,
    fixtures: answering('You have 3 notes.', 'You have 4 notes.', 'There are 3 notes in your list.'),
  },
  {
    id: 'result-reworded',
    severity: 'risky',
    finds: 'A text is reworded and keeps its numbers and names, or the answer of a refusal changed.',
    example: '"You have 3 notes." became "There are 3 notes in your list."',
    ...ofResults,
    fixtures: answering('You have 3 notes.', 'There are 3 notes in your list.', 'You have 4 notes.'),
  },
  {
    id: 'result-reordered',
    severity: 'risky',
    finds:
      'A list is in another order. With a parameter such as `sort`, or in a list of numbers, that is `result-changed`.',
    example: 'The same products come newest first.',
    ...ofResults,
    fixtures: answering(['mug', 'tea'], ['tea', 'mug'], ['mug', 'tea', 'pot']),
  },
];
