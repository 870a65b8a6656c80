import type { WebMCP } from '../driver/webmcp.js';
import type { Journey } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenStep } from './journey-draft.js';
import type { KnownTools } from './known-tools.js';
import { namesFor } from './names.js';
import { matters } from './routes.js';

export interface ExploredJourney {
  /** Without the guesses that failed. */
  journey: Journey;
  /** How each of its steps went. */
  taken: TakenStep[];
  /** The page that it ran on, which has closed since. */
  webmcp: WebMCP;
  startUrl: string;
  startTools: Tool[];
}

/** `place` goes into the journey's name. */
export interface PlacedDraft {
  draft: JourneyDraft;
  place: string;
}

/** A tool that never worked keeps its first call, so that a change in how it fails is seen. */
function stepsThatMatter(draft: JourneyDraft, known: KnownTools): TakenStep[] {
  const isFirstFailure = (taken: TakenStep) =>
    known.named(taken.call?.tool ?? '').every(({ hits }) => hits === 0) &&
    draft.calls.find(({ call }) => call.tool === taken.call?.tool && call.outcome !== 'timed-out') === taken;
  // What a page does once its write is blocked is no behaviour to keep.
  const blocked = draft.taken.findIndex(({ call }) => call && known.triedToWrite(call.tool, draft));
  const steps = draft.taken
    .slice(0, blocked < 0 ? undefined : blocked)
    .filter((taken, index) => matters(draft, index) || isFirstFailure(taken));
  return steps.slice(0, steps.findLastIndex(({ call }) => call !== null) + 1);
}

/** The drafts as journeys, with only the steps that matter. */
export function journeysOfDrafts(drafts: PlacedDraft[], known: KnownTools): ExploredJourney[] {
  const kept = drafts
    .map(({ draft, place }) => ({
      draft,
      place,
      taken: place === 'links' ? draft.taken : stepsThatMatter(draft, known),
    }))
    .filter(({ taken }, index) => index === 0 || taken.length > 0);
  const names = namesFor(kept.map(({ place }) => place));
  return kept.map(({ draft: { webmcp, startUrl, startTools }, taken }, index) => ({
    journey: { name: String(names[index]), path: '', steps: taken.map(({ step }) => step) },
    taken,
    webmcp,
    startUrl,
    startTools,
  }));
}
