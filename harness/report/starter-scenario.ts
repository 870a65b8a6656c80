import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Document, isSeq, type YAMLMap } from 'yaml';
import type { Recorded } from '../baseline/record/recorder.js';
import type { Outlet } from '../safety/outlet.js';
import { writeText } from '../util/files.js';
import { listed } from '../util/text.js';

const NAME = 'webmcp.starter.yaml';

/** Writes a scenario for each tool that the explorer could not get to work, beside the baseline. It gives the note. */
export function writeStarters({ starters }: Recorded, baseline: string, outlet: Outlet): string | undefined {
  if (starters.length === 0) return undefined;
  const file = join(dirname(baseline), NAME);
  const tools = listed(starters.map(({ tool }) => tool));
  if (existsSync(file)) return `No starter scenario was written for ${tools}, as ${file} is there already.`;
  const hidden = outlet.release(starters);
  const document = new Document({
    scenarios: hidden.map(({ tool, path, profile, steps }) => ({
      name: tool,
      path: path || undefined,
      profile,
      steps,
    })),
  });
  const list = document.get('scenarios');
  for (const [index, item] of (isSeq<YAMLMap>(list) ? list.items : []).entries())
    item.commentBefore = ` Correct this input: ${hidden[index]?.reason.replace(/[\s\p{C}]+/gu, ' ')}`;
  writeText(file, String(document));
  return `Wrote a starter scenario for ${tools} to ${file}. Correct its inputs, and record again with --scenarios ${file}.`;
}
