// The parts of an MCP result that are not its value. The config knows them as the path `content`.
import type { Difference } from '../../core/change.js';
import { surplus, unique } from '../../core/lists.js';
import type { Aside } from '../../driver/result.js';
import type { Conduct } from '../format.js';
import { brokenWordsIn } from '../text/tokens.js';
import { type Comparing, compareValue } from './compare.js';
import { maskValue, type ValueMasking } from './mask.js';

const PATH = 'content';

export function sharedAside(a: Aside, b: Aside, masking: ValueMasking): Pick<Conduct, 'text' | 'blocks'> {
  if (masking.ignores([PATH])) return {};
  const blocks = unique(a.blocks.filter((type) => b.blocks.includes(type)));
  return {
    text: a.text && b.text && (maskValue(a.text, b.text, masking) as string),
    blocks: blocks.length > 0 ? blocks : undefined,
  };
}

export function compareAside(
  { text, blocks = [] }: Conduct,
  live: Aside,
  comparing: Comparing,
): Difference[] {
  const lost = surplus(blocks, live.blocks).map(
    (type): Difference => ({ kind: 'result-field-removed', message: `The result's ${type} block is gone.` }),
  );
  // With no text to hold it against, it must at least be whole.
  const recorded = text ?? (brokenWordsIn(live.text ?? '').length > 0 ? '' : undefined);
  const changed =
    recorded === undefined || live.text === undefined ? [] : compareValue(recorded, live.text, comparing);
  return [...lost, ...changed].map((one) => ({
    ...one,
    path: PATH,
    message: one.message.replace(/^The result /, "The result's text "),
  }));
}
