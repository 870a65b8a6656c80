import { freeName } from '../util/text.js';

// A journey is named for where it goes, so that a new page renames no other page's journey.

/** A scenario that takes such a name gets a number in brackets, which none of these ends with. */
const EXPLORER_NAME = /^explorer (\d+|links( \d+)?|\/.*(?<! \(\d+\)))$/s;

/** Whether the explorer gives names of this form. */
export function isExplorersName(name: string): boolean {
  return EXPLORER_NAME.test(name);
}

/** `explorer 1` for the start page, and else such as `explorer /cart` and then `explorer /cart 2`. */
export function namesFor(places: string[]): string[] {
  const counts = new Map<string, number>();
  return places.map((place) => {
    const count = (counts.get(place) ?? 0) + 1;
    counts.set(place, count);
    return ['explorer', place, (place === '' || count > 1) && count].filter(Boolean).join(' ');
  });
}

/** The name, or if it is taken the next of its series, as `explorer 3` after `explorer 2`. */
export function nextFreeName(name: string, taken: string[]): string {
  const series = name.replace(/ \d+$/, '');
  return freeName(name, new Set(taken), (count) => `${series} ${count}`);
}
