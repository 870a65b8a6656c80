export const LATE = Symbol('late');

/** The promise's value, or `LATE` when the time runs out or the signal aborts first. */
export function within<Value>(
  promise: Promise<Value>,
  ms: number,
  signal?: AbortSignal,
): Promise<Value | typeof LATE> {
  let late = () => {};
  const lateness = new Promise<typeof LATE>((resolve) => {
    late = () => resolve(LATE);
  });
  const timer = setTimeout(late, ms);
  if (signal?.aborted) late();
  signal?.addEventListener('abort', late);
  return Promise.race([promise, lateness]).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', late);
  });
}

/** Gives a function that returns the milliseconds left. It never returns 0, which Playwright reads as "no limit". */
export function countdown(ms: number): () => number {
  const end = performance.now() + ms;
  return () => Math.max(1, end - performance.now());
}

export function hasRunOut(left: () => number): boolean {
  return left() <= 1;
}
