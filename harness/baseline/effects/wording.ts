import { unique } from '../../util/lists.js';
import { listed, show } from '../../util/text.js';
import type { Sign } from '../format/baseline.js';

const WORDING: Record<Sign, string> = {
  text: 'new text appeared',
  page: 'another page opened',
  removal: 'content disappeared',
  something: 'a detail changed',
  colour: 'a colour changed',
  shape: 'an element moved or changed shape',
  larger: 'an element grew',
  smaller: 'an element shrank',
  picture: 'a picture changed',
  'picture-added': 'a picture appeared',
  'picture-removed': 'a picture disappeared',
  motion: 'an animation played',
  order: 'items changed order',
  scroll: 'the page scrolled',
};

/** Values in quotes, by which a report also finds them in a screenshot. */
export const quoted = (values: unknown[]) => listed(unique(values.map((value) => show(value, 40))), 200);
export const inWords = (signs: Sign[]) => signs.map((sign) => WORDING[sign]).join(', ');
