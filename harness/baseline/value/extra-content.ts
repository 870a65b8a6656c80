// The parts of an MCP result that are not its value. The config knows them as the path `content`.
import type { ExtraContent } from '../../driver/result.js';
import { brokenWordsIn } from '../../meaning/failure.js';
import type { Difference } from '../../records/change.js';
import { subtract, unique } from '../../util/lists.js';
import type { RecordedBehaviour } from '../format/baseline.js';
import { compareValue, type Comparing } from './compare.js';
import { maskValue, type ValueMasking } from './mask.js';

const PATH = 'content';

export function sharedExtraContent(
  a: ExtraContent,
  b: ExtraContent,
  masking: ValueMasking,
): Pick<RecordedBehaviour, 'text' | 'blocks'> {
  if (masking.ignores([PATH])) return {};
  const blocks = unique(a.blocks.filter((type) => b.blocks.includes(type)));
  return {
    text: a.text && b.text && (maskValue(a.text, b.text, masking) as string),
    blocks: blocks.length > 0 ? blocks : undefined,
  };
}

export function compareExtraContent(
  { text, blocks = [] }: RecordedBehaviour,
  live: ExtraContent,
  comparing: Comparing,
): Difference[] {
  const lost = subtract(blocks, live.blocks).map(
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
