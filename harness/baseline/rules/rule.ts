import type { NamedClaim } from '../../properties/index.js';
import type { Outcome } from '../../records/call.js';
import type { Difference, Severity } from '../../records/change.js';
import type { Effects, Sight } from '../../records/effects.js';
import type { Tool } from '../../records/tool.js';
import type { Json, JsonObject } from '../../util/json.js';
import type { CallPair } from '../check/call-pair.js';
import type { ReloadPair } from '../effects/lasting.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import type { ObservedCall } from '../observe/observed-call.js';
import type { Recording } from '../record/recording.js';
import type { Detected, Sighting } from './sighting.js';

/** One kind of change. It has one comparing function, or none if the replay itself raises it. */
export interface BaselineRule {
  /** Users' config stores it: never rename one. */
  id: string;
  severity: Severity;
  /** These two are the rule's docs. */
  finds: string;
  example?: string;
  /** The keys of the recorded behaviour that it compares. */
  records?: (keyof RecordedBehaviour)[];
  /** After it, the page or the server is not in the state that later calls were recorded in. */
  affectsLaterSteps?: boolean;
  /** The missing effect may only be late, so the check waits for it. */
  mayStillCome?: boolean;
  /** Keeps its `records` from two runs of a call. Of several rules that compare one effect, the first does. */
  keep?(recording: Recording): Partial<RecordedBehaviour>;
  /** Keeps something more of each call. What both recordings agree on comes back as `did.custom[id]`. */
  record?(observed: ObservedCall): Json | undefined;
  call?(pair: CallPair): Iterable<Sighting>;
  declaration?(pair: DeclarationPair): Iterable<Sighting>;
  offer?(change: OfferChange): Iterable<Sighting>;
  reload?(pair: ReloadPair): Iterable<Sighting>;
  end?(pair: EndPair): Iterable<Sighting>;
  /** `trips` and `passes` are each merged into `was` and compared with it. The rule must report only the first. */
  fixtures?: { was: Sketch; trips: Sketch; passes: Sketch };
}

/** A recorded call, once its journey is over. */
export interface EndPair {
  did: RecordedBehaviour;
  /** How the server's data differs, if this call holds it. */
  state: Difference[];
  /** For a read: its properties in this run, as far as its recorded values do not already cover them. */
  claims: NamedClaim[];
}

export interface DeclarationPair {
  old: Tool;
  now: Tool;
  /** How their input schemas differ, apart from what the recording found unstable. */
  differences: Difference[];
}

/** A tool that is expected and is not there, or the reverse. */
export interface OfferChange {
  name: string;
  state: 'missing' | 'unexpected';
  /** The step that came before, if one did. */
  after?: string;
  /** The new name of a missing tool that was renamed. */
  heir?: string;
  /** The step used to take the tool away. */
  wasWithdrawn?: boolean;
  /** The step leaves the route, or signs out. */
  leaves?: boolean;
  writes?: boolean;
  /** The baseline has the tool for this profile. */
  isKnown?: boolean;
  /** Another journey has it on this page, as after `record --add`. */
  isKnownHere?: boolean;
  /** The other profiles that have it. */
  otherProfiles?: string[];
}

/** A journey of one call, `addNote({ text: 'Buy milk' })`, in short. */
export interface Sketch {
  tool?: Partial<Tool>;
  input?: JsonObject;
  outcome?: Outcome;
  value?: Json;
  lands?: { path: string; status: number };
  /** Such as `POST /api/notes 200 {"text":"Buy milk"}`, and after ` -> ` the response. */
  sends?: string[];
  effects?: Partial<Omit<Effects, 'seen'>>;
  seen?: Partial<Sight>;
  /** The other tools that the page offers before the call, and after it. */
  before?: string[];
  after?: string[];
  /** The tools that only the profile `admin` has. */
  adminOnly?: string[];
  /** The texts on the page after a reload. */
  reloaded?: string[];
  state?: Json;
}

/** Every rule runs. `compare` calls the function of the rule that fits the occasion. */
export function runRules(
  rules: readonly BaselineRule[],
  compare: (rule: BaselineRule) => Iterable<Sighting> | undefined,
): Detected[] {
  return rules.flatMap((rule) =>
    [...(compare(rule) ?? [])].map((sighting) => ({
      mayStillCome: rule.mayStillCome,
      ...sighting,
      kind: rule.id,
    })),
  );
}

/** For the rules whose differences one walk over a schema, a value or the screen finds together. */
export function ofKind(id: string, differences: Detected[]): Sighting[] {
  return differences.filter(({ kind }) => kind === id);
}

export function ofSchema(this: BaselineRule, { differences }: DeclarationPair): Sighting[] {
  return ofKind(this.id, differences);
}
