import { groupBy } from '../util/lists.js';
import { clip } from '../util/text.js';
import type { LeftLinks } from './crawl.js';
import type { Exploration } from './exploration.js';
import type { Unvisited } from './safe-links.js';

/** One sentence for each reason, such as `Not visited: /logout: it signs out.` */
export function describeLinks({ unvisited, deadEnds }: LeftLinks): string[] {
  return [...sentencesOf('Not visited', unvisited), ...sentencesOf('Followed to no new page', deadEnds)];
}

function sentencesOf(heading: string, all: Unvisited[]): string[] {
  return [...groupBy(all, ({ reason }) => reason)].map(([reason, links]) => {
    const shown = links
      .slice(0, 5)
      .map(({ path }) => clip(path, 80))
      .join(', ');
    return `${heading}: ${shown}${links.length > 5 ? ` and ${links.length - 5} more` : ''}: ${reason}.`;
  });
}

/** What an exploration left out or leaves in doubt, beyond the tools that never worked. */
export function explorationNotes({ map, doubts, unexercised, calls }: Exploration): string[] {
  const answered = new Set(calls.filter(({ outcome }) => outcome === 'ok').map(({ tool }) => tool));
  return [
    ...describeLinks(map),
    ...unexercised
      .filter(({ tool }) => answered.has(tool))
      .map(({ tool, reason }) => `Not exercised: ${tool}: ${reason.replace(/\.$/, '')}.`),
    ...doubts.map(({ tool, reason }) => `Weakly exercised: ${tool}: ${reason}.`),
  ];
}
