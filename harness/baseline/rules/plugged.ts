import type { Config } from '../../config/config.js';
import { HarnessError } from '../../util/errors.js';
import { subtract, unique } from '../../util/lists.js';
import type { PluginNormaliser } from '../observe/observed-call.js';
import { BASELINE_RULES } from './index.js';
import type { BaselineRule } from './rule.js';

/** What the config's plugins add to the settings. */
export interface BaselinePlugins {
  baselineRules?: BaselineRule[];
  normalisers?: PluginNormaliser[];
}

/** The built-in rules, and then the plugins'. */
export function rulesOf({ baselineRules = [] }: Config & BaselinePlugins): readonly BaselineRule[] {
  const rules = [...BASELINE_RULES, ...baselineRules];
  const ids = rules.map(({ id }) => id);
  const [duplicate] = subtract(ids, unique(ids));
  if (duplicate)
    throw new HarnessError(`Two baseline rules have the id "${duplicate}". Rename the plugin's.`);
  return rules;
}
