// What the config's `ignore` takes out before anything is recorded or compared.
import picomatch from 'picomatch/posix.js';
import type { Ignore } from '../../config/config.js';
import type { JsonPath } from '../../util/json.js';
import { subtract } from '../../util/lists.js';
import { pathOf } from '../text/tokens.js';

/** Whether the config ignores a path in a tool's result, or in what the tool sends. */
export type Ignores = (tool: string, path: JsonPath) => boolean;

export interface Ignoring {
  ignoresPath: Ignores;
  /** `tool` is null for a request of the page's own. */
  ignoresRequest: (tool: string | null, request: { method: string; url: string }) => boolean;
}

/** `items[*].price` is `items`, `*`, `price`. A leading `value.` or `$.` may be written or not. */
export function partsOf(path: string): string[] {
  return (path.replaceAll('[]', '[*]').match(/"[^"]*"|[^.[\]/"]+/g) ?? []).map((part) =>
    part.replace(/^"|"$/g, ''),
  );
}

/** A pattern may start at any depth, and covers all below it. */
export function covers(pattern: string, tool: string | null, path: JsonPath): boolean {
  const written = partsOf(pattern).filter((part) => part !== '$' && part !== '**');
  const readings = [
    written,
    written.filter(
      (part, index) => !(index < written.length - 1 && index < 2 && (part === 'value' || part === 'result')),
    ),
  ];
  const whole = [tool ?? '', ...path.map(String)];
  return readings.some(
    (parts) =>
      parts.length > 0 &&
      whole.some(
        (_, start) =>
          start + parts.length > 1 &&
          start + parts.length <= whole.length &&
          parts.every((part, index) => part === '*' || part === whole[start + index]),
      ),
  );
}

/** Such as `POST /api/analytics/**`. The method may be left out, an origin may come first, and a query's parts must all be there. */
function requestMatcher(pattern: string): (request: { method: string; url: string }) => boolean {
  const [, method, glob = ''] = /^\s*(?:([A-Za-z]+)\s+)?(.*?)\s*$/s.exec(pattern) ?? [];
  const matches = picomatch(glob.replace(/[?#].*/, ''), { dot: true });
  const queryOf = (url: string) => [...new URLSearchParams(/\?([^#]*)/s.exec(url)?.[1])].map(String);
  return (request) =>
    (method?.toUpperCase() ?? request.method) === request.method &&
    subtract(queryOf(glob), queryOf(request.url)).length === 0 &&
    [request.url, pathOf(request.url)].some((address) => matches(address.replace(/[?#].*/s, '')));
}

export function ignoringOf(entries: Ignore[]): Ignoring {
  const requests = entries.flatMap(({ tool, request }) =>
    request ? { tool, matches: requestMatcher(request) } : [],
  );
  const paths = entries.flatMap(({ tool, kind, path }) =>
    path !== undefined && !kind ? { tool, path } : [],
  );
  return {
    ignoresPath: (tool, path) =>
      paths.some((one) => (one.tool ?? tool) === tool && covers(one.path, tool, path)),
    ignoresRequest: (tool, request) =>
      requests.some((one) => (one.tool ?? tool) === tool && one.matches(request)),
  };
}
