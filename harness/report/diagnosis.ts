import type { FoundBrowser } from '../browser/find.js';
import type { NativeSupport } from '../browser/native-support.js';
import { describeEnvironment, type Runtime } from '../records/tool.js';
import { printable } from './printable.js';
import { table } from './table.js';

export interface Diagnosis {
  ok: boolean;
  node: string;
  installed: FoundBrowser[];
  /** The one that a run would use. */
  chosen: FoundBrowser | null;
  browser: string | null;
  runtime: Runtime | null;
  /** Which kinds of tool the browser lists by itself. */
  native: NativeSupport | null;
  model: { name: string | null; keySet: boolean; server: string | null };
  error: { message: string } | null;
}

const yesOrNo = (is: boolean) => (is ? 'yes' : 'no');

export function describeDiagnosis(diagnosis: Diagnosis): string {
  const { node, installed, chosen, browser, runtime, native, model, error } = diagnosis;
  const server = model.server ?? (model.keySet ? "OpenAI's API" : null);
  const asked = `${model.name ?? 'the default model'} at ${server}, ${model.keySet ? 'with' : 'without'} a key (not contacted)`;
  const rows = [
    ['Node', node],
    ...installed.map(({ channel, path }) => ['Found', `${channel} at ${path}`]),
    ...(chosen ? [['Using', chosen.path]] : []),
    ...(browser && !error ? [['Browser', describeEnvironment(browser, runtime)]] : []),
    ...(native
      ? [['Native', `script tools: ${yesOrNo(native.scripts)}, form tools: ${yesOrNo(native.forms)}`]]
      : []),
    ['Model', server ? asked : 'none: set OPENAI_API_KEY or OPENAI_BASE_URL for ask, run and agent.run'],
  ];
  return `${table(rows)}\n\n${error ? printable(error.message) : 'Ready.'}`;
}
