import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { PageOptions } from '../injected/protocol.js';

const bundles = new Map<string, string>();

function bundle(name: 'page' | 'polyfill'): string {
  const text =
    bundles.get(name) ?? readFileSync(createRequire(import.meta.url).resolve(`#bundle/${name}`), 'utf8');
  bundles.set(name, text);
  return text;
}

/** The script that runs in every frame before the page's own. */
export function pageScript(options: PageOptions): string {
  const polyfill =
    options.runtime === 'auto' || options.runtime === 'polyfill'
      ? `${bundle('polyfill')};bundle.initializeWebMCPPolyfill()`
      : '';
  // Without a name of its own, Firefox would give this code the page's URL in stacks.
  // The parameters keep the originals, whatever the page, or the harness itself, puts in their place.
  return `((JSON, Promise, setTimeout, clearTimeout, performance) => {${bundle('page')}
bundle.install(${JSON.stringify(options)}, () => {${polyfill}});
})({ parse: JSON.parse, stringify: JSON.stringify }, Promise, setTimeout.bind(window), clearTimeout.bind(window),
{ now: performance.now.bind(performance), timeOrigin: performance.timeOrigin })
//# sourceURL=webmcp-harness
`;
}
