// How the writes of a live call differ from the recorded ones. docs/writes.md says what clears each difference.
import { pageKindOf } from '../../meaning/routes.js';
import { looksLikeAnalytics } from '../../meaning/writes.js';
import type { Effects } from '../../records/effects.js';
import { type JsonPath, leaves } from '../../util/json.js';
import { inBoth, subtract, unique } from '../../util/lists.js';
import { plural } from '../../util/text.js';
import type { RecordedBehaviour, Write } from '../format/baseline.js';
import type { Ignoring } from '../grade/ignoring.js';
import type { ObservedCall } from '../observe/observed-call.js';
import type { Detected } from '../rules/sighting.js';
import { matchesText } from '../text/match.js';
import type { Comparing } from '../value/compare.js';
import { compareRequest, compareResponse, describeValueChange } from './compare-write.js';
import {
  addressOf,
  barePathOf,
  describeWrite,
  linksOf,
  pairWrites,
  parametersOf,
  type SentWrite,
  storesOf,
  withLinksFollowed,
  writesOf,
} from './sent.js';

export interface WriteContext extends Ignoring {
  /** The tool was marked read-only when it was recorded. */
  wasReadOnly: boolean;
  /** It was recorded in a format that left out what looked like analytics. */
  omitsAnalytics?: boolean;
}

const READ_BACK = { clearedBy: { evidence: 'read-back' } } as const;
const STATE = { clearedBy: { evidence: 'state' } } as const;
const ONLY_READS = { cleared: 'That is safe, as the tool is read-only and its answer is compared.' };

function describeWriting(writes: (Write | SentWrite)[], stores: RecordedBehaviour['stores']): string {
  const keys = stores ? [`${plural(stores.keys, 'key')} in the browser's storage`] : [];
  return [...writes.map(describeWrite), ...keys].join(', ') || 'no write';
}

export class WriteComparison {
  readonly #found: Detected[] = [];
  readonly #comparing: Comparing;
  /** With each placeholder, such as `‹input.text›`, replaced by this call's value. */
  readonly #recorded: Write[];
  /** Without background traffic, unless that is a write which was recorded. */
  readonly #live: SentWrite[];
  readonly #stores: RecordedBehaviour['stores'];
  readonly #onlyReads: boolean;

  constructor(
    private readonly did: RecordedBehaviour,
    private readonly observed: ObservedCall,
    private readonly effects: Effects,
    context: WriteContext,
  ) {
    const { tool, input } = observed.call;
    const links = linksOf(observed);
    this.#comparing = {
      input,
      ordered: true,
      loosely: did.live,
      ignores: (path: JsonPath) => context.ignoresPath(tool, path),
    };
    const sent = writesOf(observed, effects);
    const isIgnored = (request: { method: string; url: string }) => context.ignoresRequest(tool, request);
    const recorded = (did.writes ?? []).map((write) => withLinksFollowed(write, links));
    // A recorded write has no host, so ignore it if the live write that matches it is ignored.
    const liveMatches = new Map(pairWrites(recorded, sent, [this.#isSameRequest, this.#isSameAddress]).pairs);
    this.#recorded = recorded.filter(
      (was) => !isIgnored(liveMatches.get(was)?.request ?? { method: was.method, url: addressOf(was) }),
    );
    const all = sent.filter(({ request }) => !isIgnored(request));
    const isBackground = ({ request }: SentWrite) =>
      request.background ?? (context.omitsAnalytics && request.tracker);
    const counted = all.filter((is) => !isBackground(is));
    const { unpaired } = pairWrites(this.#recorded, counted, [this.#isSameAddress]);
    const { pairs } = pairWrites(unpaired, all.filter(isBackground), [this.#isSameRequest]);
    this.#live = [...counted, ...pairs.map(([, is]) => is)];
    this.#stores = storesOf(effects);
    this.#onlyReads = context.wasReadOnly && observed.tool.readOnly;
  }

  differences(): Detected[] {
    const { pairs, unpaired, free } = pairWrites(this.#recorded, this.#live, [
      (was, is) => this.#isSameRequest(was, is) && Boolean(was.failed) === Boolean(is.failure),
      this.#isSameRequest,
      (was, is) =>
        this.#isSameAddress(was, is) && !is.failure && String(was.sends ?? []) === String(is.sends),
      this.#isSameAddress,
    ]);
    for (const [was, is] of pairs) this.#comparePair(was, is);
    const repeats = free.filter((is) => pairs.some(([was]) => this.#isSameRequest(was, is)));
    const [gone, fresh] = [
      unpaired.filter(({ failed }) => !failed),
      free.filter((is) => !repeats.includes(is)),
    ];
    if (this.#onlyReads) this.#compareReads(gone, fresh);
    else {
      for (const is of repeats) this.#noteRepeat(is);
      for (const is of this.#compareMoved(unpaired, fresh)) this.#noteAdded(is);
      this.#compareStorage();
      this.#compareInput();
    }
    if (this.#stores && !this.did.stores) this.#noteNewStorage();
    return this.#found;
  }

  readonly #isSameAddress = (was: Write, is: SentWrite) =>
    was.method === is.method && matchesText(was.path, is.path, this.#comparing.input);

  readonly #isSameRequest = (was: Write, is: SentWrite) =>
    this.#isSameAddress(was, is) &&
    subtract(was.sends ?? [], is.sends).length === 0 &&
    Object.values(compareRequest(was, is, this.#comparing)).flat().length === 0;

  #note(kind: string, message: string, more: Partial<Detected> = {}, write?: Write | SentWrite): void {
    const address = write && `${write.method} ${pageKindOf(write.path.replace(/‹[^‹›]*›/g, '*'))}`;
    const sent = write && {
      method: write.method,
      url: `http://site${write.path}`,
      body: JSON.stringify(write.body),
    };
    const isAnalytics = sent && !more.cleared && looksLikeAnalytics(sent, this.#comparing.input);
    this.#found.push({
      kind,
      message,
      path: address,
      before: describeWriting(this.#recorded, this.did.stores),
      after: describeWriting(this.#live, this.#stores),
      ...(isAnalytics && { ignore: `ignore: [{ request: '${address?.replaceAll("'", "''")}' }]` }),
      ...more,
    });
  }

  /** `isMerged`: the live write stands for another recorded one too. */
  #comparePair(was: Write, is: SentWrite, isMerged = false): void {
    const name = describeWrite(is);
    const note = (kind: string, message: string, more?: Partial<Detected>) =>
      this.#note(kind, message, more, was);
    const fails = is.failure !== undefined || is.isUnanswered;
    if (fails && !was.failed && (is.failure || !was.slow))
      note('write-failed', `${name} now fails: ${is.failure ?? 'it gets no answer'}.`, {
        mayStillCome: !is.failure,
      });
    if (!fails && was.failed === 'always' && !this.#onlyReads)
      note('write-changed', `${name} used to be refused, and now goes through.`, STATE);

    const { values, shape } = compareRequest(was, is, this.#comparing);
    const isMoved = !this.#isSameAddress(was, is);
    const [value] = values;
    if (value) {
      const evidence = { before: value.before, after: value.after, ...STATE };
      note(
        this.#onlyReads ? 'write-moved' : 'write-changed',
        `${name} ${describeValueChange(value)}.`,
        evidence,
      );
    }
    // Of several writes, a read-back reflects only those that carried the input.
    const isAlone = this.#recorded.filter(({ failed }) => !failed).length <= 1;
    const clearing = this.#onlyReads ? ONLY_READS : isAlone || (was.sends && !isMerged) ? READ_BACK : STATE;
    if (isMoved) {
      const kind = is.method === 'DELETE' && was.method !== 'DELETE' ? 'write-changed' : 'write-moved';
      note(kind, `It now sends ${name}, where it sent ${describeWrite(was)}.`, clearing);
    } else if (shape.length > 0) {
      const trees = {
        before: { query: was.query, body: was.body },
        after: { query: is.query, body: is.body },
      };
      const fields = shape.slice(0, 5).map(({ path }) => path);
      note('write-moved', `${name} has new, missing or restructured fields: ${fields.join(', ')}.`, {
        ...(!was.holds && (JSON.parse(JSON.stringify(trees)) as object)),
        ...clearing,
      });
    }
    const answered = isMoved || fails ? undefined : compareResponse(was, is, this.#comparing);
    if (answered) {
      const { path, before, after } = answered;
      const message = `The server's response to ${name} changed${path ? ` at ${path}` : ''}.`;
      note('response-changed', message, {
        before,
        after,
        mayStillCome: was.replies !== undefined,
        ...(isAlone ? READ_BACK : STATE),
      });
    }
  }

  /** Pairs each missing write with the new one that sends most of the same input. Returns the new ones left over. */
  #compareMoved(gone: Write[], fresh: SentWrite[]): SentWrite[] {
    const worked = fresh.filter(({ failure }) => !failure);
    const replacements = (worked.length > 0 ? worked : fresh).filter(({ request }) => !request.tracker);
    const taken = new Set<SentWrite>();
    for (const was of gone) {
      const closeness = (is: SentWrite) => 2 * inBoth(was.sends, is.sends).length + Number(!taken.has(is));
      const [is] = replacements.toSorted((a, b) => closeness(b) - closeness(a));
      if (is) this.#comparePair(was, is, taken.has(is));
      else if (!was.failed) this.#note('write-lost', `It no longer sends ${describeWrite(was)}.`, {}, was);
      if (is) taken.add(is);
    }
    const [first] = replacements;
    if (first && this.#recorded.length === 0 && this.did.stores && !this.#stores) {
      const message = `It now sends ${describeWrite(first)}, where it wrote to the browser's storage.`;
      this.#note(
        first.failure ? 'write-failed' : 'write-moved',
        message,
        first.failure ? {} : READ_BACK,
        first,
      );
      taken.add(first);
    }
    return fresh.filter((is) => !taken.has(is));
  }

  /** For a read-only tool, a new POST is a query and not a write if it replaces a recorded request. */
  #compareReads(gone: Write[], fresh: SentWrite[]): void {
    const { query, fetches } = this.did;
    const gets = this.effects.requests.filter(({ method }) => method === 'GET');
    const dropsGet = query
      ? !gets.some(({ url }) => matchesText(query, barePathOf(url)))
      : fetches && gets.length === 0;
    const queries = fresh
      .filter(({ method, request }) => ['POST', 'SOCKET'].includes(method) && !request.tracker)
      .slice(0, gone.length + Number(Boolean(dropsGet)));
    if (gone.length + queries.length > 0)
      this.#note('write-moved', 'It now fetches its data with other requests.', ONLY_READS);
    for (const is of fresh.filter((one) => !queries.includes(one))) {
      if (is.method === 'SOCKET' || is.request.tracker) this.#noteAdded(is);
      else
        this.#note('read-only-writes', `It is marked read-only, and now sends ${describeWrite(is)}.`, {}, is);
    }
  }

  #noteAdded(is: SentWrite): void {
    this.#note('write-added', `It now also sends ${describeWrite(is)}.`, STATE, is);
  }

  #noteNewStorage(): void {
    if (this.#onlyReads && this.observed.storesOverData)
      this.#note(
        'read-only-writes',
        "It is marked read-only, and now writes over data in the browser's storage.",
      );
    else
      this.#note('write-added', "It now writes to the browser's storage.", {
        cleared: 'That is safe, as no server gets it.',
      });
  }

  #noteRepeat(is: SentWrite): void {
    const name = describeWrite(is);
    if (!is.failure) return this.#note('write-repeated', `It now sends ${name} more often.`, STATE, is);
    const message = `${name} fails and is sent again, so it may be stored twice: ${is.failure}.`;
    this.#note('write-repeated', message, { clearedBy: { evidence: 'read-back', once: true } }, is);
  }

  /** A write that reaches the server needs no copy in the browser. */
  #compareStorage(): void {
    const { stores } = this.did;
    if (!stores || this.#live.length > 0) return;
    if (!this.#stores) this.#note('write-lost', "It no longer writes to the browser's storage.");
    else if (this.#stores.keys < stores.keys)
      this.#note('write-moved', "It writes fewer keys of the browser's storage.", {
        mayStillCome: true,
        ...READ_BACK,
      });
  }

  /** What went to the server must still go there, and what was stored must still go somewhere. */
  #compareInput(): void {
    const isReported = ({ kind, clearedBy }: Detected) =>
      kind === 'write-lost' || (kind === 'write-changed' && clearedBy?.evidence === 'state');
    if (this.#found.some(isReported)) return;
    const worked = this.#recorded.filter(({ failed }) => !failed);
    const sent = unique(this.#live.flatMap(({ sends }) => sends));
    const dropped = unique([
      ...subtract(unique(worked.flatMap(({ sends = [] }) => sends)), sent),
      ...subtract(this.did.stores?.holds ?? [], [...sent, ...(this.#stores?.holds ?? [])]),
    ]);
    const parameters = parametersOf(this.observed);
    const values = dropped.flatMap((name) => [...leaves(parameters[name] ?? null)].map(({ value }) => value));
    if (dropped.length > 0)
      this.#note('write-changed', `It no longer sends or stores the value of ${dropped.join(', ')}.`, {
        mayStillCome: true,
        clearedBy: { evidence: 'read-back', values },
      });
  }
}
