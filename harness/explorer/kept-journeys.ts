import { failureOf } from '../driver/errors.js';
import type { WebMCP } from '../driver/webmcp.js';
import type { Journey } from '../records/journey.js';
import type { Tool } from '../records/tool.js';
import type { JourneyDraft } from './journey-draft.js';
import type { TakenStep } from './taken-step.js';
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

/** Each tool keeps the first call that it refused, since a refusal that is lost is a break. */
function stepsThatMatter(draft: JourneyDraft, known: KnownTools, refusing: Set<string>): TakenStep[] {
  const isFirstRefusal = ({ call }: TakenStep) => {
    if (!call || call.outcome === 'timed-out' || refusing.has(call.tool)) return false;
    const hasWorked = known.named(call.tool).some(({ hits }) => hits > 0);
    return (failureOf(call) !== null || !hasWorked) && Boolean(refusing.add(call.tool));
  };
  // What a page does once its write is blocked is no behaviour to keep.
  const blocked = draft.taken.findIndex(({ call }) => call && known.triedToWrite(call.tool, draft));
  const steps = draft.taken
    .slice(0, draft.end)
    .slice(0, blocked < 0 ? undefined : blocked)
    .filter((taken, index) => matters(draft, index) || isFirstRefusal(taken));
  return steps.slice(0, steps.findLastIndex(({ call, isNeeded }) => call !== null || isNeeded) + 1);
}

/** The drafts as journeys, with only the steps that matter. */
export function journeysOfDrafts(drafts: JourneyDraft[], known: KnownTools): ExploredJourney[] {
  const refusing = new Set<string>();
  const kept = drafts
    .map((draft) => ({
      draft,
      taken: draft.place === 'links' ? draft.taken : stepsThatMatter(draft, known, refusing),
    }))
    .filter(({ taken }, index) => index === 0 || taken.length > 0);
  const names = namesFor(kept.map(({ draft }) => draft.place));
  return kept.map(({ draft: { webmcp, startUrl, startTools, footprint }, taken }, index) => ({
    journey: {
      name: String(names[index]),
      path: '',
      steps: taken.map(({ step }) => step),
      ...(footprint.cleanUp.length > 0 && { cleanUp: footprint.cleanUp }),
    },
    taken,
    webmcp,
    startUrl,
    startTools,
  }));
}
