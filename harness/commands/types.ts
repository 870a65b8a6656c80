import { type TypesResult, writeTypes } from '../codegen/types.js';
import { printable } from '../report/printable.js';
import { listed, plural } from '../util/text.js';
import { type Answer, answerOf, execute } from './execute.js';
import type { RecordCommandOptions } from './options.js';

export interface TypesCommandOptions extends RecordCommandOptions {
  out?: string;
}

function describeTypes({ file, tools, untypedValues }: TypesResult): string {
  const wrote = `Wrote the types of ${plural(tools.length, 'tool')} to ${file}.`;
  const names = listed(untypedValues);
  const untyped = `These tools gave no result, so their "value" is untyped: ${names}. A higher --allow calls more tools.`;
  return printable(untypedValues.length > 0 ? `${wrote}\n${untyped}` : wrote);
}

export function typesCommand(
  source: string,
  { out = 'webmcp.d.ts', explore = true, ...options }: TypesCommandOptions,
): Promise<Answer<TypesResult>> {
  return execute([source], options, async (settings, outlet) =>
    answerOf(outlet, await writeTypes(source, { file: out, explores: explore }, settings), describeTypes),
  );
}
