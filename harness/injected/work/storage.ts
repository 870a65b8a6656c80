import type { StorageEffect } from '../../core/effects.js';
import { spy } from '../patch.js';
import { currentTask } from './owner.js';
import type { Task } from './task.js';

type Area = 'local' | 'session' | 'cookie';
type Contents = Map<string, string>;

/** For each key, the tasks that wrote it since the latest call began. */
let writers = new Map<string, Set<Task>>();

function noteWriter(area: Area, key: unknown): void {
  const id = `${area}:${String(key)}`;
  writers.set(id, (writers.get(id) ?? new Set()).add(currentTask()));
}

export function trackStorage(): void {
  for (const method of ['setItem', 'removeItem']) {
    spy(Storage.prototype, method, ([key], storage) =>
      noteWriter(storage === localStorage ? 'local' : 'session', key),
    );
  }
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  Object.defineProperty(Document.prototype, 'cookie', {
    ...cookie,
    set(this: Document, text: string) {
      noteWriter('cookie', String(text).split('=')[0]?.trim());
      cookie?.set?.call(this, text);
    },
  });
}

function read(): Contents {
  const contents: Contents = new Map();
  // A sandboxed frame has no storage, and throws when asked for it.
  if (window.origin === 'null') return contents;
  for (const [key, value] of Object.entries<string>(localStorage)) contents.set(`local:${key}`, value);
  for (const [key, value] of Object.entries<string>(sessionStorage)) contents.set(`session:${key}`, value);
  for (const pair of document.cookie.split('; ').filter(Boolean))
    contents.set(`cookie:${pair.split('=')[0]}`, pair);
  return contents;
}

/** Starts to watch storage. The result lists what `task` has changed since. */
export function watchStorage(task: Task): () => StorageEffect[] {
  const before = read();
  const written = new Map<string, Set<Task>>();
  writers = written;
  return () => {
    const now = read();
    const effects: StorageEffect[] = [];
    for (const id of new Set([...before.keys(), ...now.keys()])) {
      // `localStorage.key = value` has no known writer, and counts as the call's.
      if (before.get(id) === now.get(id) || written.get(id)?.has(task) === false) continue;
      const [area, ...key] = id.split(':');
      effects.push({ area: area as Area, key: key.join(':'), action: now.has(id) ? 'set' : 'remove' });
    }
    return [...effects, ...task.databaseWrites];
  };
}
