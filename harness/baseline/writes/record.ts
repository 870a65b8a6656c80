// What two runs of a call wrote, as masked trees.
import { isDeepStrictEqual } from 'node:util';
import { isObject, type Json, type Leaf, mapLeaves } from '../../util/json.js';
import { inBoth, unlessEmpty } from '../../util/lists.js';
import type { RecordedBehaviour, Write } from '../format/baseline.js';
import type { Recording, Run } from '../record/recording.js';
import { maskText } from '../text/mask-differences.js';
import { countMasked } from '../value/marks.js';
import { maskValue, type ValueMasking } from '../value/mask.js';
import { barePathOf, inPath, linksOf, pairWrites, type SentWrite, storesOf, writesOf } from './sent.js';

/** The writes with links for the input's values. A short value that both runs sent may be there by chance, and stays. */
function linkedWrites(run: Run, other: Run, { ignoring }: Recording): SentWrite[] {
  const others = linksOf(other);
  const links = [...linksOf(run)].filter(
    ([link, value]) =>
      typeof value !== 'boolean' &&
      value !== null &&
      (String(value).length >= 3 || others.get(link) !== value),
  );
  const link = ({ value }: Leaf) => links.find(([, sent]) => sent === value)?.[0] ?? value;
  const linkPart = (part: string) => links.find(([, sent]) => inPath(sent) === part)?.[0] ?? part;
  return writesOf(run, run.effects)
    .filter(({ request }) => request.writes && !ignoring.ignoresRequest(run.call.tool, request))
    .map((write) => ({
      ...write,
      path: write.path.split('/').map(linkPart).join('/'),
      query: mapLeaves(write.query, link),
      body: mapLeaves(write.body, link),
    }));
}

/** The frames that came before the tool answered in both runs. Others may be pushes that came by chance. */
function sharedReplies(a: SentWrite, b: SentWrite, masking: ValueMasking): Json[] | undefined {
  const [here = [], there = []] = [a, b].map(({ replies = [] }) =>
    replies.filter(({ awaited }) => awaited).map(({ message }) => ({ message })),
  );
  const mask = (x: { message: Json }, y: { message: Json }) => maskValue(x.message, y.message, masking);
  const isAlike = (x: { message: Json }, y: { message: Json }) => {
    const { kept, masked } = countMasked(mask(x, y));
    return kept > masked;
  };
  const { pairs } = pairWrites(here, there, [(x, y) => isDeepStrictEqual(x, y), isAlike]);
  return unlessEmpty(pairs.map(([x, y]) => mask(x, y)));
}

function sharedWrite(a: SentWrite, b: SentWrite, { masking }: Recording, onlyReads: boolean): Write {
  const tree = (x: Json, y: Json) =>
    [x, y].every((one) => isObject(one) && Object.keys(one).length === 0)
      ? undefined
      : maskValue(x, y, masking);
  const failed = [a, b].every(({ failure }) => failure)
    ? 'always'
    : [a, b].some(({ failure }) => failure) && 'at times';
  // A read's response is compared in its answer.
  const isAnswered = a.response !== undefined && b.response !== undefined && !onlyReads && !failed;
  return {
    method: a.method,
    path: maskText(a.path, b.path, masking),
    query: tree(a.query, b.query),
    body: tree(a.body, b.body),
    sends: unlessEmpty(inBoth(a.sends, b.sends)),
    failed: failed || undefined,
    slow: a.isUnanswered || b.isUnanswered || undefined,
    response: isAnswered ? maskValue(a.response ?? null, b.response ?? null, masking) : undefined,
    replies: onlyReads ? undefined : sharedReplies(a, b, masking),
  };
}

export function sharedWriting(recording: Recording): Partial<RecordedBehaviour> {
  const { runs, masking } = recording;
  const [a, b] = runs;
  const isSameAddress = (x: SentWrite, y: SentWrite) => x.method === y.method && x.path === y.path;
  const { pairs } = pairWrites(linkedWrites(a, b, recording), linkedWrites(b, a, recording), [
    (x, y) => isSameAddress(x, y) && isDeepStrictEqual([x.body, x.failure], [y.body, y.failure]),
    isSameAddress,
    (x, y) => x.method === y.method,
  ]);
  const gets = runs.map(({ effects }) => effects.requests.filter(({ method }) => method === 'GET'));
  const [here, there] = gets.map(([first]) => first && barePathOf(first.url));
  const [stores, again] = runs.map(({ effects }) => storesOf(effects));
  return {
    writes: unlessEmpty(pairs.map(([x, y]) => sharedWrite(x, y, recording, a.tool.readOnly))),
    fetches: gets.every((all) => all.some(({ status }) => status !== null)) || undefined,
    query: a.tool.readOnly && here && there ? maskText(here, there, masking) : undefined,
    stores: stores &&
      again && {
        keys: Math.min(stores.keys, again.keys),
        holds: unlessEmpty(inBoth(stores.holds, again.holds)),
      },
  };
}
