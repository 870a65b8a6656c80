import type { Variation } from '../protocol.js';

function shiftClock(shiftMs: number): void {
  const Native = Date;
  const now = () => Native.now() + shiftMs;
  let current = new Proxy(Native, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as object,
    apply: () => new Native(now()).toString(),
    get: (target, key) => (key === 'now' ? now : (Reflect.get(target, key) as unknown)),
  });
  Object.defineProperty(window, 'Date', {
    configurable: true,
    get: () => current,
    set(other: DateConstructor) {
      // Only an init script runs this early. A clock that a set-up sets must read the same in both recordings.
      if (!document.documentElement) shiftMs = 0;
      current = other;
    },
  });
}

/** Two runs share a seed and differ by 0.5 in every number, so they never pick the same of a few choices by luck. */
function seedRandom(seed: number, shift: number): void {
  let state = seed + history.length * 7919;
  Math.random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state / 2_147_483_647 + shift) % 1;
  };
}

export function vary({ clockShiftMs, randomSeed, randomShift }: Variation): void {
  if (clockShiftMs !== 0) shiftClock(clockShiftMs);
  seedRandom(randomSeed, randomShift);
}
