import { unescape } from 'node:querystring';
import picomatch from 'picomatch/posix.js';

/** In an address, signs such as `?` and `[` stand for themselves. `**` crosses segments also where it touches a name. */
function globOf(pattern: string): string {
  return unescape(pattern)
    .replace(/(?<=.)\/$/, '')
    .replace(/[?[\]()!+@|"\\]/g, '\\$&')
    .replace(/(?<=[^/*])\*\*|\*\*(?=[^/*])/g, '{*,*/*,*/**/*}')
    .replace(/\/\*\*(?=\/|$)/g, '{,/**}');
}

/** Whether a glob of `exclude` matches the path, or the route in its fragment. `/admin/**` matches `/admin` too. */
export function isExcluded(route: string, exclude: string[]): boolean {
  const [page = '', fragment] = unescape(route).split(/#!?/);
  const parts = [route, page, fragment ?? page];
  const paths = parts.flatMap((part) => [part, part.replace(/\?.*/s, '').replace(/(?<=.)\/$/, '')]);
  const matches = picomatch(exclude.map(globOf), { dot: true, nocase: true });
  return paths.some((path) => matches(path));
}
