import { claimsToRead, roleOf, roleOfName } from '../../meaning/tool-roles.js';
import { says } from '../../meaning/lexicon.js';
import type { Tool } from '../../records/tool.js';
import type { Json, JsonObject } from '../../util/json.js';
import { surplus, unique } from '../../util/lists.js';
import { plural } from '../../util/text.js';
import type { Write } from '../format/baseline.js';
import type { Sighting } from '../rules/rule.js';
import { matchesText } from '../text/match.js';
import { isLikeOperation, isSameWords } from './body.js';
import type { LiveWrite, LiveWriting, Writing } from './record-writes.js';

interface Paired {
  was: Write;
  is: LiveWrite;
}

export function describeWrite({ method, path, operation }: Write): string {
  return `${method} ${path}${operation ? ` (${operation})` : ''}`;
}

function describeWriting({ writes = [], stores }: Writing): string {
  const all = [
    ...writes.map((write) => describeWrite(write) + (write.failed ? ' (failed)' : '')),
    ...(stores ? [`${plural(stores.keys, 'key')} in the browser's storage`] : []),
  ];
  return all.join(', ') || 'no write';
}

const undoes = ({ method, operation = '' }: Write) =>
  method === 'DELETE' || roleOfName(operation) === 'undoes';
const sameSends = (a: Write, b: Write) => String(a.sends ?? []) === String(b.sends ?? []);

/** `/posts/draft` against `/posts/publish`: only the last word differs, and it is a verb of another kind. */
function hasOtherVerb(was: Write, is: Write): boolean {
  const [old, now] = [was, is].map(({ path }) => /^(.*\/)([^/]+)\/?$/.exec(path));
  const [oldRole, role] = [old, now].map((parts) => roleOfName(parts?.[2] ?? ''));
  return old?.[1] === now?.[1] && oldRole !== undefined && role !== undefined && oldRole !== role;
}

/** How the writes of a live call differ from the recorded ones. It holds facts, and the rules judge them. */
export class WriteDiff {
  /** Live writes that come to nothing, in the place of ones that worked. */
  readonly failed: LiveWrite[];
  /** Recorded writes that are gone: with nothing in their place, or with something. */
  readonly lost: Write[] = [];
  readonly moved: Write[] = [];
  /** Live writes that worked, and that no recorded one accounts for. */
  readonly added: LiveWrite[];
  /** Those of them that say again what a recorded one says. */
  readonly repeated: LiveWrite[];
  /** Writes that ask for another operation, and for the same one under a like name. */
  readonly retasked: Paired[];
  readonly renamed: Paired[];
  readonly #pairs: Paired[] = [];
  readonly #gone: Write[] = [];
  /** A write that is gone, and the one that alone took its place. */
  readonly #relocated: Paired[];

  constructor(
    private readonly old: Writing,
    private readonly now: LiveWriting,
    private readonly tool: Tool,
    input: JsonObject,
  ) {
    const isSame = (was: Write, is: Write) =>
      was.method === is.method && matchesText(was.path, is.path, input);
    const free = this.#pair(isSame);
    this.added = free.filter(({ failed, isIncidental }) => !failed && !isIncidental);
    this.repeated = this.added.filter((live) =>
      this.#pairs.some(
        ({ was, is }) =>
          !was.failed &&
          !was.tracker &&
          isSame(was, live) &&
          is.operation === live.operation &&
          sameSends(is, live),
      ),
    );

    const standIns = this.added.filter((live) => !this.repeated.includes(live) && !live.tracker);
    const gone = this.#gone.filter((write) => !this.#isDispensable(write));
    const failing =
      standIns.length === 0 && gone.length > 0
        ? free.filter(({ failed, tracker }) => failed && !tracker)
        : [];
    const broken = this.#pairs.filter(({ was, is }) => is.failed && !was.failed && !was.tracker);
    this.failed = [...broken.map(({ is }) => is), ...failing];

    const replaced = gone.flatMap((was) => standIns.map((is) => ({ was, is })));
    this.#relocated = replaced.length === 1 ? replaced : [];
    const reworded = [
      ...this.#pairs,
      ...replaced.filter(({ is }) => is.operation && standIns.length === 1),
    ].filter(({ was, is }) => was.operation && is.operation && !isSameWords(was.operation, is.operation));
    const mayUndo = roleOf(tool) === 'undoes' || old.writes?.some(undoes);
    this.renamed = reworded.filter(({ was, is }) => isLikeOperation(was.operation ?? '', is.operation ?? ''));
    this.retasked = [
      ...reworded.filter((pair) => !this.renamed.includes(pair)),
      ...replaced.filter(({ was, is }) => (undoes(is) && !mayUndo) || hasOtherVerb(was, is)),
    ];

    for (const write of this.#gone) {
      const isLost = gone.includes(write) && standIns.length === 0;
      if (isLost ? failing.length === 0 : !this.retasked.some(({ was }) => was === write))
        (isLost ? this.lost : this.moved).push(write);
    }
  }

  get writesAtAll(): boolean {
    return this.#sendsToServer || this.now.stores !== undefined;
  }

  get storesAnew(): boolean {
    return this.now.stores !== undefined && this.old.stores === undefined;
  }

  /** It has begun to store something that is no cache or log. */
  get storesData(): boolean {
    return this.storesAnew && !this.now.onlyBookkeeping;
  }

  /** A read may drop its cache, and a write that reaches the server needs no copy in the browser. */
  get losesStorage(): boolean {
    const isGone = this.old.stores !== undefined && this.now.stores === undefined;
    const wasCache = claimsToRead(this.tool) || (roleOf(this.tool) === 'reads' && this.old.stores?.cache);
    return isGone && !wasCache && !this.#sendsToServer;
  }

  get storesLess(): boolean {
    return (this.now.stores?.keys ?? 0) < (this.old.stores?.keys ?? 0) && !this.losesStorage;
  }

  /** A new POST stands where the request was by which the call got its answer. */
  get searchesByPost(): boolean {
    const { query, fetches } = this.old;
    const dropsGet = query
      ? !this.now.queries.some((path) => matchesText(query, path))
      : fetches && !this.now.fetches;
    return this.added.length > 0 && (this.#gone.some(({ tracker }) => !tracker) || Boolean(dropsGet));
  }

  /** The fixed fields of a write that now hold another word. A detail tells of the client, and not of the work. */
  get constants(): { key: string; was: Json; is: Json; isDetail: boolean }[] {
    return [...this.#pairs, ...this.#relocated].flatMap(({ was: recorded, is: live }) =>
      Object.entries(recorded.constants ?? {}).flatMap(([key, was]) => {
        const is = live.constants?.[key];
        if (is === undefined || isSameWords(String(was), String(is))) return [];
        return {
          key,
          was,
          is,
          isDetail: says(key, 'aboutTheClient', 'end') || isLikeOperation(String(was), String(is)),
        };
      }),
    );
  }

  /** The fixed fields that a write no longer has, so that the server's default decides. */
  get omitted(): string[] {
    return this.#pairs.flatMap(({ was, is }) =>
      Object.keys(was.constants ?? {}).filter(
        (key) => is.constants?.[key] === undefined && !says(key, 'aboutTheClient', 'end'),
      ),
    );
  }

  /** The parameters whose fields now hold something else. */
  get misplaced(): string[] {
    const names = this.#pairs.flatMap(({ was, is }) => is.wrong.filter((name) => was.fields?.includes(name)));
    return names.filter((name) => !this.#pairs.some(({ is }) => is.fields?.includes(name)));
  }

  /** What went to the server must still go there, as long as anything does. */
  get dropped(): string[] {
    if (this.lost.length > 0 || this.losesStorage || !this.writesAtAll) return [];
    const sent = ({ writes = [] }: Writing) =>
      unique(writes.flatMap(({ sends = [], tracker }) => (tracker === 'sure' ? [] : sends)));
    const anywhere = [...sent(this.now), ...(this.now.stores?.holds ?? [])];
    const held = this.old.stores?.cache ? [] : (this.old.stores?.holds ?? []);
    return unique([
      ...(this.#becameGet ? [] : surplus(sent(this.old), sent(this.now))),
      ...surplus(held, anywhere),
    ]);
  }

  /** A sighting with both sides as its evidence. */
  told(message: string): Sighting {
    return { message, before: describeWriting(this.old), after: describeWriting(this.now) };
  }

  get #sendsToServer(): boolean {
    return Boolean(this.now.writes?.some(({ failed, tracker }) => !failed && !tracker));
  }

  /** A name alone excuses nothing. A search that now asks by GET has a request to show for it. */
  get #becameGet(): boolean {
    return roleOf(this.tool) === 'reads' && Boolean(this.now.fetches) && !this.old.fetches;
  }

  /** Whether evidence, or the author's own mark, says that the request stored nothing of the call's. */
  #isDispensable({ tracker, sends }: Write): boolean {
    const wroteOtherwise = this.old.stores !== undefined || this.old.writes?.some((one) => !one.tracker);
    const isTrackers = tracker === 'sure' || (tracker === 'maybe' && !sends && wroteOtherwise);
    return isTrackers || this.tool.readOnly || this.#becameGet;
  }

  /** Gives each recorded write its likest live one, and returns the live ones that are left. */
  #pair(isSame: (was: Write, is: Write) => boolean): LiveWrite[] {
    const free = [...(this.now.writes ?? [])];
    let open = this.old.writes ?? [];
    const likenesses: ((was: Write, is: Write) => boolean)[] = [
      (was, is) => was.operation === is.operation && sameSends(was, is) && was.failed === is.failed,
      (was, is) => was.operation === is.operation && sameSends(was, is),
      (was, is) => was.operation === is.operation && was.failed === is.failed,
      () => true,
    ];
    for (const isLike of likenesses) {
      open = open.filter((was) => {
        const index = free.findIndex((is) => isSame(was, is) && isLike(was, is));
        for (const is of index < 0 ? [] : free.splice(index, 1)) this.#pairs.push({ was, is });
        return index < 0;
      });
    }
    this.#gone.push(...open.filter(({ failed }) => !failed));
    return free;
  }
}
