import { shareNoun } from '../meaning/fields.js';
import type { Tool } from '../records/tool.js';
import { type JsonObject, leaves } from '../util/json.js';
import { wantedBy } from './wanted.js';
import { removes } from './footprint.js';
import { parametersOf } from './parameters.js';
import type { JourneyDraft } from './journey-draft.js';
import type { KnownTools } from './known-tools.js';
import { holds } from './made-rows.js';
import { asksFor, subjectOf } from './row-handles.js';
import { kindOfUrl } from './routes.js';
import { showsOneOf } from './row-pages.js';
import type { ToolProgress } from './tool-progress.js';

// What may be sent where the data is other people's too.

export const NOT_ITS_ROW =
  'the data may be shared, and the explorer had made no row of its own to call it on. Set "reset" in the config to let it use any row';

/**
 * `blocked` is sent with its writes held back, so it can change only what the browser keeps. A `maker` must first make
 * a row for it.
 */
export type Permission = 'free' | 'blocked' | 'never' | { maker: ToolProgress };

/** It has made a row, or may yet. */
export function canMakeRows(one: ToolProgress): boolean {
  return one.makesRows || (one.role === 'makes' && one.tries === 0 && !one.tool.consequential);
}

export function permissionFor(
  progress: ToolProgress,
  tool: Tool,
  input: JsonObject,
  draft: JourneyDraft,
  known: KnownTools,
): Permission {
  if (progress.role === 'reads' || progress.role === 'leaves') return 'free';
  const url = draft.webmcp.page.url();
  const own = draft.footprint.rowsNamedBy(tool, input, url);
  const takesIds = parametersOf(tool)
    .map(([name, schema]) => wantedBy(tool, name, schema))
    .filter(({ isId, name }) => isId && name in input);

  if (removes(tool, input)) {
    // The id of a row's parent may come with it.
    const ids = own.flatMap(({ handles, maker }) => [maker.call.input, ...handles.map(({ value }) => value)]);
    const isAllOwn = takesIds.every(({ name }) =>
      [...leaves(input[name] ?? null)].every(({ value }) => holds(ids, value)),
    );
    if (own.length > 0 && isAllOwn) return 'free';
    const isOnServer = known.all.some(
      (one) => one.reachesServer && (one === progress || shareNoun(one.tool.name, tool.name)),
    );
    // A blocked write ends the tool's trials, so one that does other things too does those first.
    return isOnServer || (progress.role !== 'undoes' && !progress.worked && !removes(tool, {}))
      ? 'never'
      : 'blocked';
  }
  if (own.length > 0) return 'free';
  const isPageBound = !draft.startTools.some(({ name }) => name === tool.name);
  const maker = known.permitted().find((one) => {
    const nouns = [subjectOf(one.tool.name) ?? ''];
    const makesIt =
      takesIds.some((wanted) => asksFor(nouns, wanted, false)) ||
      (isPageBound && showsOneOf(nouns, kindOfUrl(url)));
    return (
      makesIt && one.tool.name !== tool.name && canMakeRows(one) && (one.reachesServer || one.tries === 0)
    );
  });
  return maker ? { maker } : 'free';
}
