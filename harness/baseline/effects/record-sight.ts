import type { Role } from '../../meaning/tool-roles.js';
import { isCalendarWord, isDate } from '../../meaning/dates.js';
import { looksGenerated } from '../../meaning/ids.js';
import type { Call } from '../../records/call.js';
import type { JsonPath } from '../../util/json.js';
import { subtract, unique } from '../../util/lists.js';
import { wordsOfName } from '../../util/text.js';
import type { Seen } from '../format/baseline.js';
import { Passage } from '../text/passage.js';
import { tokensOf } from '../text/tokens.js';
import { brokenIn, hiddenErrorsIn } from './bad-news.js';
import { type Fact, factsOf, isSentence, pathsOf } from './facts.js';
import { figuresOf, followsCalendar, namesInSentences } from './figures.js';
import { isTimeless, lineOf, type View } from './view.js';

type RunSight = Required<Omit<Seen, 'somewhere'>>;

export interface SightRecording {
  ignores: (path: JsonPath) => boolean;
  /** There is no second run to show which figures vary. */
  byShape: boolean;
  /** The names that the journey's calls have sent or returned so far. */
  names: Set<string>;
  role: Role;
}

const MOST: Partial<Record<keyof Seen, number>> = {
  figures: 20,
  background: 20,
  gone: 20,
  lines: 3,
  overwritten: 3,
  cleared: 3,
  withheld: 5,
};

function linesOf(texts: string[]): string[] {
  // Whatever holds a digit may be an id or a date, and is recorded under `figures`.
  const lines = texts.filter(
    (text) =>
      /\p{L}{2}/u.test(text) && !/\d/.test(text) && !tokensOf(text).some(isCalendarWord) && isTimeless(text),
  );
  return unique(lines.toSorted((a, b) => b.length - a.length).map(lineOf));
}

/** The names that the call removed from the screen. One that was only in a sentence, such as a toast, does not count. */
function namesGone(view: View, names: Set<string>): string[] {
  const rows = new Passage(view.removed.texts.filter((text) => !isSentence(text)));
  if (rows.texts.length === 0) return [];
  return [...names].filter(
    (name) => rows.count(name) > 0 && view.shown.count(name) === 0 && view.unchanged.count(name) === 0,
  );
}

/** The input's dates and times: each path once for every line that shows it, or just once if a line shows another. */
function pairedIn({ datedLines }: View): string[] {
  const pathsWhere = (wanted: boolean) =>
    datedLines.filter(({ isOwn }) => isOwn === wanted).map(({ path }) => path);
  const [own, odd] = [pathsWhere(true), pathsWhere(false)];
  return own.filter((path, index) => !odd.includes(path) || own.indexOf(path) === index);
}

export function noteNames(call: Call, names: Set<string>): void {
  for (const { value } of factsOf(call, () => false)) {
    const isName =
      typeof value === 'string' &&
      !/^[\d\W]*\d[\d\W]*$/.test(value) &&
      wordsOfName(value).length <= 6 &&
      !isDate(value);
    if (isName && names.size < 500 && !looksGenerated(value)) names.add(value);
  }
}

/** What one run showed. */
export function sightOf(view: View, { ignores, byShape, names, role }: SightRecording): RunSight {
  const { call, shown, removed, unchanged, written, sight } = view;
  const all = factsOf(call, ignores);
  const isNew = (value: string | number) => shown.count(value) > removed.count(value);
  const isDayNumber = (value: string | number) => view.showsCalendar && /^\d{1,2}$/.test(String(value));
  const appeared = all.filter(({ value }) => (isNew(value) && !isDayNumber(value)) || view.repeats(value));
  // A filter shows its answer by the rows that it leaves on screen.
  const isKept = ({ path, value }: Fact) =>
    typeof value === 'string' &&
    /\p{L}{3}/u.test(value) &&
    path.includes('[') &&
    !isNew(value) &&
    unchanged.count(value) > 0;
  const kept = view.signs.includes('removal') ? all.filter(isKept) : [];
  const isTakenAway = ({ path, value }: Fact) =>
    path.startsWith('input') && String(value).length > 3 && removed.count(value) > 0;
  const wasThere = ({ value }: Fact) => unchanged.count(value) > 0;
  const everyValue = factsOf(call, () => false);
  const inFacts = new Passage(everyValue.map(({ value }) => String(value)));
  const spoken = namesInSentences(view, byShape).filter((name) => isNew(name) && inFacts.count(name) === 0);
  return {
    signs: view.signs,
    mainly: sight.mainLooks,
    facts: pathsOf([...appeared.filter((fact) => !wasThere(fact)), ...kept], all),
    again: pathsOf(appeared.filter(wasThere), all),
    figures: unique([...figuresOf(written.texts, view, everyValue, byShape, all), ...spoken]),
    background: figuresOf(sight.revealed, view, everyValue, byShape, all),
    lines: followsCalendar(view) ? [] : linesOf(shown.texts),
    overwritten: linesOf(subtract(sight.overwritten, sight.unchanged)),
    texts: followsCalendar(view) ? 0 : view.textCount,
    cleared: view.signs.includes('removal')
      ? linesOf(sight.disappeared.filter((text) => !sight.unchanged.includes(text)))
      : [],
    paired: pairedIn(view),
    styles: view.echoedStyles,
    gone: namesGone(view, names),
    undone: role === 'undoes' ? pathsOf(all.filter(isTakenAway), all) : [],
    broken: brokenIn(view),
    withheld: hiddenErrorsIn(view),
    language: view.language ?? '',
  };
}

/** What both runs showed. */
export function sharedSight(a: RunSight, b: RunSight): Seen | undefined {
  const keys = Object.keys(a).filter((key) => key !== 'texts' && key !== 'language') as (keyof RunSight)[];
  const shared = (key: keyof RunSight) => {
    const [here, there] = [a[key], b[key]] as [string[], string[]];
    const items =
      key === 'broken' ? unique([...here, ...there]) : here.filter((item) => there.includes(item));
    return items.slice(0, MOST[key]).sort();
  };
  const lists = keys.map((key) => [key, shared(key)] as const).filter(([, items]) => items.length > 0);
  const showedSomething = a.signs.length > 0 && b.signs.length > 0;
  if (lists.length === 0 && !showedSomething) return undefined;
  const seen: Seen = { signs: showedSomething ? ['something'] : [], ...Object.fromEntries(lists) };
  if (a.language && (seen.facts ?? seen.again)) seen.language = a.language;
  return seen.overwritten && a.texts === b.texts ? { ...seen, texts: a.texts } : seen;
}
