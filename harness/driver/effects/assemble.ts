import { LONG_TIMERS_MS, type PageEffects } from '../../injected/protocol.js';
import { requestKeyOf } from '../../meaning/carried.js';
import { asksToChange, labelRequest } from '../../meaning/writes.js';
import type {
  DialogEffect,
  DownloadEffect,
  Effects,
  RawRequest,
  Sight,
  StorageEffect,
} from '../../records/effects.js';
import type { JsonObject } from '../../util/json.js';
import type { Navigation } from '../navigations.js';
import { carriesInput } from '../requests.js';

/** What Node saw of a call, which the page itself cannot. */
export interface OutsideView {
  dialogs: DialogEffect[];
  downloads: DownloadEffect[];
  hiddenCookies: StorageEffect[];
  tools: string[];
  /** What workers and other frames sent. */
  requests: RawRequest[];
  input: JsonObject;
  origin: string | undefined;
  noise: ReadonlySet<string>;
  /** The document that the call led to. */
  landing: { navigation: Navigation; text: Partial<Sight> | null; errors: string[] } | null;
}

const UNSEEN: Sight = {
  changed: false,
  appeared: [],
  revealed: [],
  disappeared: [],
  overwritten: [],
  unchanged: [],
  hidden: [],
  fleeting: [],
  fleetingLooks: [],
  looks: [],
  mainLooks: [],
  styles: [],
};

/** A request that carries the call's input is the call's, whoever sent it. Another write may or may not be. */
function attributeRequests(others: (RawRequest & { periodMs?: number })[], { input, noise }: OutsideView) {
  const carries = (request: RawRequest) => carriesInput(request, input);
  const isUnknown = (request: (typeof others)[number]) =>
    !carries(request) &&
    asksToChange(request) &&
    !noise.has(requestKeyOf(request)) &&
    (request.periodMs ?? 0) <= LONG_TIMERS_MS;
  // Polling that repeats the input of a search is still the page's own.
  return {
    carriers: others.filter((request) => carries(request) && (asksToChange(request) || !request.periodMs)),
    unknown: others.filter(isUnknown),
  };
}

/** `inside` is null when the document went before it could tell. */
export function assembleEffects(inside: PageEffects | null, outside: OutsideView): Effects {
  const {
    requests = [],
    storage = [],
    pageErrors = [],
    interactions = 0,
    seen = UNSEEN,
    others,
  } = inside ?? {};
  const { dialogs, downloads, hiddenCookies, tools, landing, input, origin } = outside;
  const arrived = landing && landing.navigation.state !== 'abandoned';
  const label = (request: RawRequest) => labelRequest(request, input, origin);
  const { carriers, unknown } = attributeRequests(
    [...(others?.requests ?? []), ...outside.requests],
    outside,
  );
  const activities = [
    ...(others?.activities ?? []),
    ...unknown.map((request) => ({ key: requestKeyOf(request), periodMs: request.periodMs ?? 0 })),
  ];
  const concurrent = {
    requests: unknown.map(label),
    storage: others?.storage ?? [],
    seen: arrived ? null : (others?.seen ?? null),
    activities,
  };
  return {
    ...(activities.length > 0 && { concurrent }),
    requests: [...requests, ...carriers, ...(landing ? [landing.navigation.first] : [])].map(label),
    storage: [...storage, ...hiddenCookies],
    dialogs: [
      ...dialogs,
      ...Array.from({ length: interactions }, () => ({ type: 'interaction' as const, message: '' })),
    ],
    ...(downloads.length > 0 && { downloads }),
    pageErrors: [...pageErrors, ...(landing?.errors ?? [])],
    tools,
    // After a navigation the old page's text is no reference.
    seen: arrived ? { ...UNSEEN, changed: true, ...landing.text, fleeting: seen.appeared } : seen,
  };
}
