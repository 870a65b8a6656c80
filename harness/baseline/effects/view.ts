import { DAY_MS, wordsForNow } from '../../meaning/calendar.js';
import { isCalendarWord, isDate, isTime } from '../../meaning/dates.js';
import { relativeDatesIn } from '../../meaning/relative-dates.js';
import type { Call } from '../../records/call.js';
import type { Effects, Sight } from '../../records/effects.js';
import { formatPath, leaves } from '../../util/json.js';
import { clip } from '../../util/text.js';
import type { Sign } from '../format/baseline.js';
import { Passage } from '../text/passage.js';
import { tokensOf } from '../text/tokens.js';

const MOST_STYLES = 8;

/** Enough of a line to recognise it. */
export const lineOf = (text: string) => clip(text, 50);

/** False for a text such as "4 seconds ago", which changes without any call. */
export const isTimeless = (text: string) =>
  !wordsForNow().has(text.toLowerCase()) && relativeDatesIn(text).every(({ unitMs }) => unitMs >= DAY_MS);

/** What a person saw of one call, in the parts that recording and checking both look at. */
export class View {
  readonly sight: Sight;
  /** Text that the call wrote, also into an alert. */
  readonly written: Passage;
  /** That, and what it revealed. */
  readonly shown: Passage;
  readonly removed: Passage;
  readonly unchanged: Passage;
  #showsCalendar: boolean | undefined;

  constructor(
    readonly call: Call,
    { seen, dialogs }: Effects,
  ) {
    const alerts = dialogs.filter(({ type }) => type === 'alert').map(({ message }) => message);
    this.sight = seen;
    this.written = new Passage([...seen.appeared, ...alerts]);
    this.shown = new Passage([...this.written.texts, ...seen.revealed]);
    this.removed = new Passage(seen.disappeared);
    this.unchanged = new Passage(seen.unchanged);
  }

  /** Such as `de`. */
  get language(): string | undefined {
    return this.sight.language?.split('-')[0]?.toLowerCase();
  }

  /** How many texts are new. */
  get textCount(): number {
    return this.shown.texts.filter(isTimeless).length;
  }

  get landed(): boolean {
    return typeof this.call.navigation?.status === 'number';
  }

  get signs(): Sign[] {
    const { changed, looks, disappeared } = this.sight;
    const signs: Sign[] = [...looks];
    if (this.shown.texts.length > 0) signs.push(this.landed ? 'page' : 'text');
    if (disappeared.length > this.shown.texts.length) signs.push('removal');
    return signs.length === 0 && changed && !this.landed ? ['something'] : signs.sort();
  }

  /**
   * For each date or time of the input, the lines that show a date or time beside another input value, as a booking's
   * row does. `isOwn` says that the line has the one that was sent.
   */
  get datedLines(): { path: string; isOwn: boolean; line: string }[] {
    const sent = [...leaves(this.call.input, ['input'])].flatMap(({ path, value }) =>
      typeof value === 'string' && value.length > 2 ? [{ path: formatPath(path), value }] : [],
    );
    return sent.flatMap(({ path, value }) => {
      const isOfKind = [isDate, isTime].find((is) => is(value));
      const lines = isOfKind ? this.shown.texts.filter((line) => tokensOf(line).some(isOfKind)) : [];
      return lines.flatMap((line) => {
        const passage = new Passage([line]);
        const hasOtherInput = sent.some((other) => other.path !== path && passage.count(other.value) > 0);
        return hasOtherInput ? [{ path, isOwn: passage.count(value) > 0, line }] : [];
      });
    });
  }

  /** Whether a calendar appeared or moved to another month. Its numbers differ from month to month. */
  get showsCalendar(): boolean {
    this.#showsCalendar ??= this.#findsCalendar();
    return this.#showsCalendar;
  }

  #findsCalendar(): boolean {
    const daysIn = (...passages: Passage[]) =>
      Array.from({ length: 31 }, (_, index) =>
        passages.some(({ figures }) => figures.has(String(index + 1))),
      );
    const days = daysIn(this.shown);
    const hasWeek = days.some(
      (_, start) => start + 7 <= days.length && days.slice(start, start + 7).every(Boolean),
    );
    // Turned to another month, it keeps most of its numbers.
    const hasMonth = daysIn(this.shown, this.unchanged).slice(0, 28).every(Boolean);
    return (
      (hasWeek || hasMonth) &&
      this.shown.texts.flatMap(tokensOf).some((token) => isCalendarWord(token) || isDate(token))
    );
  }

  /** Whether a count is shown by repeating a thing, as five toppings are. */
  repeats(count: string | number): boolean {
    const sent = [...leaves(this.call.input)].map(({ value }) => value);
    const times = (text: unknown) => this.written.texts.filter((one) => one === text).length;
    return (
      typeof count === 'number' &&
      count > 1 &&
      sent.includes(count) &&
      sent.some((text) => times(text) === count)
    );
  }

  /** The changed styles that hold a number or a colour of the input. */
  get echoedStyles(): string[] {
    const values = [...leaves(this.call.input)].flatMap(({ value }) => cssFormsOf(value));
    const echoes = this.sight.styles.filter((style) => values.some((value) => style.endsWith(`: ${value}`)));
    return echoes.sort().slice(0, MOST_STYLES);
  }
}

function cssFormsOf(value: unknown): string[] {
  // Borders and gaps are a few pixels wide by chance.
  if (typeof value === 'number') return value > 3 ? [`${value}px`, `${value}%`] : [];
  const hex = typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value) ? value.slice(1) : null;
  return hex ? [`rgb(${[...Buffer.from(hex, 'hex')].join(', ')})`] : [];
}
