type Method = (...args: never[]) => unknown;
type Around<This> = (proceed: (...args: unknown[]) => unknown, args: unknown[], self: This) => unknown;

/** Wraps a method in a proxy, so that its name, length and source look as before to the page. */
export function wrap<Target extends object>(
  target: Target | undefined,
  key: string,
  around: Around<Target>,
): void {
  const original: unknown = target && Reflect.get(target, key);
  if (!target || typeof original !== 'function') return;
  const proxy = new Proxy(original as Method, {
    apply: (method, self: Target, args: unknown[]) =>
      around((...passed) => Reflect.apply(method, self, passed) as unknown, args, self),
  });
  Reflect.set(target, key, proxy);
}

/** Tells `notice` of each call, and changes nothing. */
export function spy<Target extends object>(
  target: Target | undefined,
  key: string,
  notice: (args: unknown[], self: Target) => void,
): void {
  wrap(target, key, (proceed, args, self) => {
    const result = proceed(...args);
    notice(args, self);
    return result;
  });
}

/** Deep enough to reach the app's own code past a library's. */
const STACK_FRAMES = 30;

export function callingStack(): string {
  const { stackTraceLimit } = Error;
  // The page may have frozen `Error`.
  Reflect.set(Error, 'stackTraceLimit', STACK_FRAMES);
  const { stack } = new Error();
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  return String(stack);
}

/** The URL of the page's script that is running now. The harness's own frames have none. */
export function callingScript(stack = callingStack()): string | null {
  return /https?:\/\/[^\s)]+?(?=:\d+:\d+)/.exec(stack)?.[0] ?? null;
}
