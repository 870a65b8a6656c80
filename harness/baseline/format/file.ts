import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import compact from 'json-stringify-pretty-compact';
import type { Config } from '../../config/config.js';
import { linkNames } from '../../journey/links.js';
import { isCall } from '../../records/journey.js';
import { validate } from '../../schema/validate.js';
import { HarnessError, messageOf } from '../../util/errors.js';
import { readText, writeText } from '../../util/files.js';
import { isObject, type Json, type JsonObject, parseIfJson } from '../../util/json.js';
import { LIMITS } from '../../util/limits.js';
import { whileLocked } from '../../util/lock.js';
import { type Baseline, FORMAT_VERSION } from './baseline.js';
import { forLiveData } from './live-data.js';
import { migrated } from './migrate.js';

export const DEFAULT_BASELINE = 'webmcp.baseline.json';

function faultIn(parsed: Json): string | undefined {
  const schema = createRequire(import.meta.url)('../../../schemas/baseline.json') as JsonObject;
  const [problem] = validate(schema, parsed);
  if (problem) return problem.message;
  const { tools, journeys } = parsed as unknown as Baseline;
  const steps = journeys.flatMap((journey) => journey.steps);
  linkNames(steps.filter(isCall).map(({ input }) => input));
  const keys = [
    ...journeys.flatMap((journey) => journey.tools),
    ...steps.flatMap(({ did }) => did?.offers ?? []),
  ];
  const unknown = keys.find((key) => !Object.hasOwn(tools, key));
  return unknown && `A journey names the tool "${unknown}", which "tools" lacks.`;
}

export function readBaseline(file: string): Baseline {
  if (!existsSync(file))
    throw new HarnessError(`There is no baseline at ${file}. Make one with "webmcp-harness record".`);
  const text = readText(file);
  let parsed: Json = null;
  let fault: string | undefined;
  try {
    parsed = migrated(JSON.parse(text) as Json);
    fault = faultIn(parsed);
  } catch (error) {
    fault = /^<{7} /m.test(text) ? 'It holds a merge conflict.' : `${messageOf(error).replace(/\.$/, '')}.`;
  }
  if (isObject(parsed) && typeof parsed.version === 'number' && parsed.version > FORMAT_VERSION) {
    throw new HarnessError(
      `${file} has format version ${parsed.version}, and this release reads up to ${FORMAT_VERSION}. Upgrade webmcp-harness.`,
    );
  }
  if (fault)
    throw new HarnessError(
      `${file} is damaged, or is not a baseline. ${fault} Restore it, or record it again.`,
    );
  return parsed as unknown as Baseline;
}

/** The baseline to check against. With `data: live`, one that was recorded with fixed data has its values masked. */
export function readBaselineFor({ data }: Pick<Config, 'data'>, file: string): Baseline {
  return data === 'live' ? forLiveData(readBaseline(file)) : readBaseline(file);
}

const textIn = (file: string) => (existsSync(file) ? readText(file) : '');

/** A damaged baseline may be recorded over, but not a file that is plainly something else. */
export function requireReplaceable(file: string): void {
  const text = textIn(file);
  const isOther = typeof parseIfJson(text) === 'object' || !file.endsWith('.json');
  if (text.trim() !== '' && isOther && !text.includes('"journeys"'))
    throw new HarnessError(
      `${file} is not a baseline, and was left as it is. Name another file, or delete it.`,
    );
}

export function baselineText(baseline: Baseline): string {
  return `${compact(baseline, { maxLength: 110 })}\n`;
}

/** Never writes a file that could not be read again. */
export function writeBaseline(file: string, baseline: Baseline): void {
  const text = baselineText(baseline);
  const fault =
    Buffer.byteLength(text) > LIMITS.fileBytes
      ? `It is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB. Leave large results out with "ignore" in the config.`
      : faultIn(baseline as unknown as Json);
  if (fault) throw new HarnessError(`The baseline was not written. ${fault}`);
  writeText(file, text);
}

export type BaselineWriter = (baseline: Baseline) => Promise<void>;

/** For a run that writes the file long after it began. The writer refuses if the file has changed since this call. */
export function writerOf(file: string): BaselineWriter {
  const before = textIn(file);
  return (baseline) =>
    whileLocked(file, () => {
      if (textIn(file) !== before)
        throw new HarnessError(`${file} changed during this run, and was left as it now is. Run again.`);
      writeBaseline(file, baseline);
    });
}
