import { checkBaseline } from '../../harness/baseline/check/check.js';
import { recordBaseline } from '../../harness/baseline/record/recorder.js';
import { withSessions } from '../../harness/session/session.js';

export function journeyOf(...steps) {
  return { name: 'journey', path: '', steps: steps.map((step) => ({ input: {}, by: 'person', ...step })) };
}

export function record(session, journeys) {
  return recordBaseline(session, { journeys, explore: journeys.length === 0, lenient: false, notes: [] });
}

/** Records the first site, and gives the changes on each of the others. One browser serves them all. */
export function changesOn(sites, journeys, settings = {}) {
  return withSessions(
    sites.map(({ url }) => url),
    { allow: 'all', overlap: true, ...settings },
    async (original, ...redesigns) => {
      const { baseline } = await record(original, journeys);
      const results = await Promise.all(
        redesigns.map((session) => checkBaseline(session, baseline, baseline.journeys)),
      );
      const failed = results.find(({ error }) => error);
      if (failed) throw new Error(failed.error.message);
      return results.map(({ changes }) => changes);
    },
  );
}

/** Applies `[find, replace]` pairs, each of which must find its text. */
export function edited(text, ...pairs) {
  return pairs.reduce((rest, [find, replace]) => {
    if (!rest.includes(find)) throw new Error(`The page has no ${find}`);
    return rest.replaceAll(find, () => replace);
  }, text);
}

/** For each redesign's name, its changes as `severity kind`. */
export function byName(names, changes) {
  return Object.fromEntries(
    names.map((name, index) => [
      name,
      changes[index].map(({ severity, kind }) => `${severity} ${kind}`).join(', '),
    ]),
  );
}
