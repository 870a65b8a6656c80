import { distance } from 'fastest-levenshtein';

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

export function clip(text: string, length = 200): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

/** Names as they read inside a message. */
export function listed(names: readonly (string | null)[], length = 600): string {
  return clip(names.join(', '), length);
}

/** A value as it reads inside a message. */
export function show(value: unknown, length = 200): string {
  return clip(JSON.stringify(value) ?? 'nothing', length);
}

/** " Did you mean …?", or nothing when no name is close. */
export function didYouMean(name: string, names: readonly string[]): string {
  const sought = name.toLowerCase();
  const [best] = names
    .map((other) => ({ other, edits: distance(sought, other.toLowerCase()) }))
    .filter(
      ({ other, edits }) => edits <= Math.max(2, name.length / 3) || other.toLowerCase().includes(sought),
    )
    .sort((a, b) => a.edits - b.edits);
  return best ? ` Did you mean "${best.other}"?` : '';
}

/** The lower-case words of a name in any style: `addToCart` and `add_to_cart` give the same. */
export function wordsOfName(name: string): string[] {
  const spaced = name.replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2');
  return (
    spaced
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu)
      ?.map((word) => word.replace(/\ufe0f|\u20e3/g, '')) ?? []
  );
}

/** Adds the name to `taken`, with a number after it if it is there already. */
export function freeName(
  name: string,
  taken: Set<string>,
  numbered = (count: number) => `${name} (${count})`,
): string {
  let free = name;
  for (let count = 2; taken.has(free); count++) free = numbered(count);
  taken.add(free);
  return free;
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** One argument of a POSIX shell command. */
export function posixQuote(argument: string): string {
  return /^[\w@%+=:,./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;
}

/** One argument of a command that is printed for this machine's shell. Git Bash sets `MSYSTEM`. */
export function shellQuote(argument: string): string {
  if (process.platform !== 'win32' || process.env.MSYSTEM) return posixQuote(argument);
  if (/^[\w+=:./\\-]+$/.test(argument)) return argument;
  // PowerShell and cmd both read double quotes, but PowerShell would expand or end them at these.
  if (/[$`"“”„]/.test(argument)) return `'${argument.replace(/['‘’‚‛]/g, '$&$&')}'`;
  return `"${argument}"`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
