import type { SiteMap } from '../explorer/crawl.js';
import { describeLinks } from '../explorer/notes.js';
import type { Unvisited } from '../explorer/safe-links.js';
import { groupBy, unique } from '../util/lists.js';
import { clip, plural } from '../util/text.js';
import { htmlDocument } from './html.js';
import { cell, htmlTable, notesSection, rowHeading } from './html/parts.js';
import { STYLE } from './html/style.js';
import { inlineCode } from './markdown.js';
import { markup } from './markup.js';
import { oneLine, printable } from './printable.js';
import { table } from './table.js';

export interface MappedPage {
  path: string;
  /** Such as `/orders/*`. */
  kind: string;
  /** Null when the config has no profiles. */
  profile: string | null;
  tools: string[];
}

type MappedLink = Unvisited & { profile: string | null };

export interface MapResult {
  ok: true;
  pages: MappedPage[];
  /** The links whose addresses were never requested. */
  unvisited: MappedLink[];
  /** The links that were followed, and showed no new page. */
  deadEnds: MappedLink[];
  summary: string;
}

/** A map as every format shows it: a row for each page, and a column for each profile. */
export interface MapTable {
  title: string;
  environment: string;
  summary: string;
  profiles: (string | null)[];
  /** Null where no link took the profile to the page. */
  rows: { page: string; tools: (string[] | null)[] }[];
  notes: string[];
}

export function mapResult(maps: (SiteMap & { profile: string | null })[]): MapResult {
  const pages = maps.flatMap(({ profile, pages: seen }) =>
    seen.map(({ path, kind, tools }) => ({
      path,
      kind,
      profile,
      tools: unique(tools.map(({ name }) => name)).sort(),
    })),
  );
  const linksIn = (list: 'unvisited' | 'deadEnds') =>
    maps.flatMap((map) => map[list].map((link) => ({ ...link, profile: map.profile })));
  const [tools, paths] = [unique(pages.flatMap((page) => page.tools)), unique(pages.map(({ path }) => path))];
  const profiles = maps.length > 1 ? `, for ${plural(maps.length, 'profile')}` : '';
  return {
    ok: true,
    pages,
    unvisited: linksIn('unvisited'),
    deadEnds: linksIn('deadEnds'),
    summary: `${plural(tools.length, 'tool')} on ${plural(paths.length, 'page')}${profiles}.`,
  };
}

export function mapTable(
  { pages, unvisited, deadEnds, summary }: MapResult,
  title: string,
  environment: string,
): MapTable {
  const profiles = unique(pages.map(({ profile }) => profile));
  const rows = [...groupBy(pages, ({ path }) => path)].map(([page, seen]) => ({
    page,
    tools: profiles.map((profile) => seen.find((one) => one.profile === profile)?.tools ?? null),
  }));
  const merge = (links: MappedLink[]) =>
    [...groupBy(links, ({ path, reason }) => `${path} ${reason}`).values()].flatMap((same) => {
      const who = same.length < profiles.length ? ` (${same.map(({ profile }) => profile).join(', ')})` : '';
      return same.slice(0, 1).map(({ path, reason }) => ({ path, reason: reason + who }));
    });
  const notes = describeLinks({ unvisited: merge(unvisited), deadEnds: merge(deadEnds) });
  return { title, environment, summary, profiles, rows, notes };
}

const [NONE, UNREACHED] = ['no tools', 'not reached'];
const headingsOf = ({ profiles }: MapTable) => ['Page', ...profiles.map((profile) => profile ?? 'Tools')];

export function mapForTerminal({ profiles, rows, notes, summary, environment }: MapTable): string {
  const lines = rows.flatMap(({ page, tools }) =>
    tools.map((names, index) => [
      index === 0 ? clip(page, 60) : '',
      ...(profiles[index] ? [profiles[index]] : []),
      names?.length ? names.join(', ') : `(${names ? NONE : UNREACHED})`,
    ]),
  );
  const blocks = [table(lines), notes.map(oneLine).join('\n'), `${summary} ${environment}.`];
  return printable(blocks.filter(Boolean).join('\n\n'));
}

export function mapAsMarkdown(map: MapTable): string {
  const code = (text: string) => inlineCode(text).replaceAll('|', '\\|');
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const headings = headingsOf(map).map((heading, index) =>
    map.profiles[index - 1] ? code(heading) : heading,
  );
  const rows = map.rows.map(({ page, tools }) =>
    line([
      code(page),
      ...tools.map((names) => (names?.length ? names.map(code).join(', ') : `_${names ? NONE : UNREACHED}_`)),
    ]),
  );
  const blocks = [
    `## ${map.summary}`,
    `${inlineCode(map.title)} on ${inlineCode(map.environment)}`,
    [line(headings), line(headings.map(() => '---')), ...rows].join('\n'),
    map.notes.map((note) => `- ${inlineCode(note)}`).join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function mapAsHtml(map: MapTable): string {
  const toolsCell = (names: string[] | null) =>
    names?.length ? cell(names.join('\n')) : markup`<td class="quiet">${names ? NONE : UNREACHED}</td>`;
  const rows = map.rows.map(({ page, tools }) => [rowHeading(page), ...tools.map(toolsCell)]);
  return htmlDocument(
    map.title,
    STYLE,
    markup`<header>
<h1>${map.summary}</h1>
<p class="quiet">${map.title} · ${map.environment}</p>
</header>
<main>
${htmlTable(headingsOf(map), rows)}
${notesSection(map.notes)}
</main>`,
  );
}
