export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The first item with each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first as Item);
}

/** Removes one item for each equal one in `others`: `[a, a, b]` minus `[a]` is `[a, b]`. */
export function subtract<Item>(
  items: Item[],
  others: Item[],
  keyOf: (item: Item) => string = String,
): Item[] {
  const counts = new Map<string, number>();
  for (const other of others) {
    const key = keyOf(other);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return items.filter((item) => {
    const key = keyOf(item);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

/** `base` with `overrides` laid over it. An undefined value, such as a flag that was not given, overrides nothing. */
export function merged<Base extends object, Overrides extends object>(
  base: Base,
  overrides: Overrides,
): Base & Overrides {
  const entries = [...Object.entries(base), ...Object.entries(overrides)];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Base & Overrides;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** The list, or undefined for an empty one, which a file then leaves out. */
export function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** The items of `a` that `b` has too. */
export function inBoth<Item>(a: Item[] = [], b: Item[] = []): Item[] {
  return a.filter((item) => b.includes(item));
}
