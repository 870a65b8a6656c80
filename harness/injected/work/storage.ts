import { distinctivePartOf, parametersCarriedBy } from '../../meaning/carried.js';
import type { Activity, StorageEffect } from '../../records/effects.js';
import type { JsonObject } from '../../util/json.js';
import { unique } from '../../util/lists.js';
import { spy, wrap } from '../patch.js';
import { background } from './background.js';
import { currentOwner, latestTask, type Owner, startup, suspend } from './owner.js';
import type { Task } from './task.js';

type Area = StorageEffect['area'];
type Contents = Map<string, string>;

/** What a transaction adds to its chain, as a request does. */
const TRANSACTION_COST_MS = 50;

interface Written {
  owners: Owner[];
  /** For a database, whose contents cannot be read at once: what was put there, or null for a removal. */
  values: (string | null)[];
}

/** By `area:key`, since the latest call began. */
let writes = new Map<string, Written>();

/** Work that was scheduled before the early read, such as a debounced save, may write while it runs. */
const NO_EARLY_READ = { startedAt: -Infinity, writtenByOthers: new Set<string>() };
let earlyRead = NO_EARLY_READ;

function noteWrite(area: Area, key: unknown, value?: string | null): void {
  const id = `${area}:${String(key)}`;
  const { owners = [], values = [] } = writes.get(id) ?? {};
  const owner = currentOwner();
  if ((owner.scheduledAt ?? Infinity) < earlyRead.startedAt) earlyRead.writtenByOthers.add(id);
  if (owner.task === startup) background.noteActivity(`storage ${id}`);
  if (latestTask() === startup || values.length > 100) return;
  const isKnown = owners.some(({ task }) => task === owner.task);
  writes.set(id, {
    owners: isKnown ? owners : [...owners, owner],
    values: value === undefined ? values : [...values, value],
  });
}

function textOf(value: unknown): string {
  try {
    return JSON.stringify(value) ?? '';
  } catch {
    // A database takes what JSON does not, such as a cycle.
    return Object.values(value as object).join(' ');
  }
}

/** A call waits for its transactions, whether or not effects are watched. */
export function trackDatabases(): void {
  wrap(IDBDatabase.prototype, 'transaction', (proceed, args) => {
    const transaction = proceed(...args) as IDBTransaction;
    const resume = suspend(TRANSACTION_COST_MS);
    for (const end of ['complete', 'abort']) transaction.addEventListener(end, resume);
    return transaction;
  });
  wrap(IDBFactory.prototype, 'open', (proceed, args) => {
    const request = proceed(...args) as IDBOpenDBRequest;
    const resume = suspend(TRANSACTION_COST_MS);
    // After the page's own handler, which starts the transaction.
    for (const end of ['success', 'error', 'blocked'])
      request.addEventListener(end, () => setTimeout(resume));
    return request;
  });
}

export function trackStorage(): void {
  for (const method of ['setItem', 'removeItem'])
    spy(Storage.prototype, method, ([key], storage) =>
      noteWrite(storage === localStorage ? 'local' : 'session', key),
    );
  for (const method of ['add', 'put'])
    spy(IDBObjectStore.prototype, method, (args, { name }) => noteWrite('indexedDB', name, textOf(args)));
  for (const method of ['delete', 'clear'])
    spy(IDBObjectStore.prototype, method, (_, { name }) => noteWrite('indexedDB', name, null));
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  Object.defineProperty(Document.prototype, 'cookie', {
    ...cookie,
    set(this: Document, text: string) {
      noteWrite('cookie', String(text).split('=')[0]?.trim());
      cookie?.set?.call(this, text);
    },
  });
}

function read(): Contents {
  const contents: Contents = new Map();
  try {
    for (const pair of document.cookie.split('; ').filter(Boolean))
      contents.set(`cookie:${pair.split('=')[0]}`, pair);
    for (const [key, value] of Object.entries<string>(localStorage)) contents.set(`local:${key}`, value);
    for (const [key, value] of Object.entries<string>(sessionStorage)) contents.set(`session:${key}`, value);
  } catch {
    // A sandboxed or third-party frame may have no storage, and throws when asked for it.
  }
  return contents;
}

/** `localStorage.key = value` cannot be intercepted, so compare the storage before and after the code runs. */
export function noteWritesOf<Result>(code: () => Result): Result {
  const before = read();
  try {
    return code();
  } finally {
    const now = read();
    for (const id of unique([...before.keys(), ...now.keys()])) {
      const [area, ...key] = id.split(':');
      if (before.get(id) !== now.get(id)) noteWrite(area as Area, key.join(':'));
    }
  }
}

let beforeEarlyRead = new Map<string, string | undefined>();

/** Runs a read before its step. What it stores counts for that step, whose own write of the same value is no change. */
export async function asEarlyRead<Result>(tryRead: () => Promise<Result>): Promise<Result> {
  const before = read();
  const writtenByOthers = new Set<string>();
  earlyRead = { startedAt: performance.now(), writtenByOthers };
  const result = await tryRead().finally(() => (earlyRead = NO_EARLY_READ));
  const stored = [...read()].filter(([id, value]) => before.get(id) !== value && !writtenByOthers.has(id));
  beforeEarlyRead = new Map(stored.map(([id]) => [id, before.get(id)]));
  return result;
}

let lastRead: Contents = new Map();

/** The keys that have changed since this was last asked, whoever wrote them. */
export function storageActivities(): string[] {
  const [before, now] = [lastRead, read()];
  lastRead = now;
  return [...now].filter(([id, value]) => before.get(id) !== value).map(([id]) => `storage ${id}`);
}

export interface StorageChange {
  effect: StorageEffect;
  /** Set when neither its writer nor its value ties it to the call. */
  activity?: Activity;
}

/** Starts to watch storage. The result lists what has changed since. */
export function watchStorage(task: Task, input: JsonObject): () => StorageChange[] {
  const before = new Map<string, string | undefined>([...read(), ...beforeEarlyRead]);
  beforeEarlyRead.clear();
  const pageHasRun = background.watchTurns();
  const written = new Map<string, Written>();
  writes = written;
  const changeOf = (id: string, value: string | null): StorageChange => {
    const [area, ...key] = id.split(':');
    const holds = parametersCarriedBy(value ?? '', input);
    const effect: StorageEffect = {
      area: area as Area,
      key: key.join(':'),
      action: value === null ? 'remove' : 'set',
      ...(holds.length > 0 && { holds }),
    };
    const carried = (text: string | null | undefined) =>
      parametersCarriedBy(text ?? '', distinctivePartOf(input)).length;
    // `localStorage.key = value` has no known writer, and is the call's if no other code has run.
    const { owners = [] } = written.get(id) ?? {};
    const isCalls = owners.length > 0 ? owners.some((owner) => owner.task === task) : !pageHasRun();
    if (isCalls || carried(value) > carried(before.get(id))) return { effect };
    return { effect, activity: { key: `storage ${id}`, periodMs: owners[0]?.timer?.delayMs ?? 0 } };
  };
  return () => {
    const now = read();
    const changed = unique([...before.keys(), ...now.keys()]).filter((id) => before.get(id) !== now.get(id));
    const inDatabases = [...written].flatMap(([id, { values }]) => {
      const put = values.filter((value) => value !== null);
      return [
        ...(put.length > 0 ? [changeOf(id, put.join(' '))] : []),
        ...(values.includes(null) ? [changeOf(id, null)] : []),
      ];
    });
    return [...changed.map((id) => changeOf(id, now.get(id) ?? null)), ...inDatabases];
  };
}
