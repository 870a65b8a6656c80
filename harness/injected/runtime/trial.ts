import type { ModelContext } from './api.js';

/** The browser's own, and not a polyfill that the page ships. */
function nativeContext(): ModelContext | undefined {
  // oxlint-disable-next-line typescript/unbound-method -- it is called on the document
  const get = Object.getOwnPropertyDescriptor(Document.prototype, 'modelContext')?.get;
  const isNative = get && String(get).startsWith('function get modelContext() { [native code]');
  return isNative ? (get.call(document) as ModelContext | undefined) : undefined;
}

/** Tells of each look-up of `modelContext`, and leaves its result alone. Gives the function that ends this. */
function watchLookups(holder: object, notice: () => void): () => void {
  const prototype = Object.getPrototypeOf(holder) as object;
  const trap = new Proxy(prototype, {
    get(target, key, receiver) {
      if (key === 'modelContext') notice();
      return Reflect.get(target, key, receiver) as unknown;
    },
  });
  Object.setPrototypeOf(holder, trap);
  return () => void Object.setPrototypeOf(holder, prototype);
}

/**
 * Runs the work once a token has given the page WebMCP, before the page can use it. A header's token has done so
 * already. A `<meta>` tag's does when it is parsed or added, which may be one statement before the first tool is
 * registered. Returns a function that checks for WebMCP again.
 */
export function whenTrialBegins(work: (context: ModelContext) => void): () => void {
  const endings: (() => void)[] = [];
  let hasBegun = false;
  const look = () => {
    const context = hasBegun ? undefined : nativeContext();
    if (!context) return;
    hasBegun = true;
    for (const end of endings) end();
    work(context);
  };
  look();
  if (hasBegun) return look;
  endings.push(watchLookups(document, look), watchLookups(navigator, look));
  // A page with only forms never looks.
  document.addEventListener('readystatechange', look);
  return look;
}
