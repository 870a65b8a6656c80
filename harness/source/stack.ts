// From a page's stack to the app's own lines, through source maps.
import {
  AnyMap,
  isIgnored,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
} from '@jridgewell/trace-mapping';

/** A line of code, in a file as its map or its address names it. */
export interface Line {
  path: string;
  line: number;
  /** The file's lines from this one on, if its text is known. */
  following: string[] | undefined;
}

/** The text at an address, or nothing if there is none or it may not be asked for. */
export type Download = (url: string) => Promise<string | undefined>;

interface Script {
  lines: string[];
  map: TraceMap | undefined;
}

const FRAME = /(https?:\/\/\S+?):(\d+):(\d+)\)?$/gm;
const MAP_COMMENT = /^\/\/[#@] sourceMappingURL=(\S+)\s*$/gm;
/** A longer line is minified, and tells a reader nothing. */
const LONGEST_LINE = 1000;
const LINES_OF_A_CALL = 3;

export function lineOf(path: string, lines: string[] | undefined, line: number): Line | undefined {
  const following = lines?.slice(line - 1, line - 1 + LINES_OF_A_CALL);
  return (following?.[0]?.length ?? 0) > LONGEST_LINE ? undefined : { path, line, following };
}

/** Reads each script and its map once. */
export class Stacks {
  readonly #scripts = new Map<string, Promise<Script | undefined>>();

  constructor(private readonly download: Download) {}

  /** The frames that are not a library's, innermost first. */
  async appLines(stack: string): Promise<Line[]> {
    const lines = await Promise.all(
      [...stack.matchAll(FRAME)].map(([, url = '', line, column]) =>
        this.#original(url, Number(line), Number(column) - 1),
      ),
    );
    return lines.flatMap((line) => (line && !/(^|\/)node_modules\//.test(line.path) ? line : []));
  }

  async #original(url: string, line: number, column: number): Promise<Line | undefined> {
    const loading = this.#scripts.get(url) ?? this.#load(url);
    this.#scripts.set(url, loading);
    const { lines, map } = (await loading) ?? {};
    if (!map) return lines && lineOf(url, lines, line);
    const { source, line: original } = originalPositionFor(map, { line, column });
    if (source === null || isIgnored(map, source)) return undefined;
    return lineOf(source, sourceContentFor(map, source)?.split('\n'), original);
  }

  async #load(url: string): Promise<Script | undefined> {
    const text = await this.download(url);
    if (text === undefined) return undefined;
    const [, address = ''] = [...text.matchAll(MAP_COMMENT)].at(-1) ?? [];
    const mapUrl = address && URL.parse(address, url)?.href;
    const json = mapUrl && (await this.download(mapUrl));
    const lines = text.split('\n');
    try {
      return { lines, map: json ? new AnyMap(json, mapUrl.startsWith('data:') ? url : mapUrl) : undefined };
    } catch {
      // A server may answer for a missing map with its start page.
      return { lines, map: undefined };
    }
  }
}
