import { existsSync } from 'node:fs';
import { readBaseline } from '../baseline/format/file.js';
import { shapesOf } from '../baseline/format/shapes.js';
import type { Settings } from '../config/settings.js';
import { exploreTarget } from '../explorer/survey.js';
import { Secrets } from '../safety/secrets.js';
import { withSession } from '../session/session.js';
import { HarnessError, summaryOf } from '../util/errors.js';
import { readText, writeText } from '../util/files.js';
import { unique } from '../util/lists.js';
import { declarationsOf, HEADER, type ToolResults } from './declarations.js';

export interface TypesResult {
  ok: true;
  file: string;
  tools: string[];
  /** The tools whose `value` is `any`, since no result was seen or declared. */
  untypedValues: string[];
}

async function write(file: string, shapes: ToolResults[], secrets: Secrets): Promise<TypesResult> {
  const declarations = await declarationsOf(secrets.redact(shapes)).catch((error: unknown) => {
    throw new HarnessError(`Cannot turn these tools' schemas into types: ${summaryOf(error)}.`);
  });
  // Again on the text, since a secret may be a key.
  writeText(file, secrets.redact(declarations));
  const namesOf = (some: ToolResults[]) => secrets.redact(unique(some.map(({ tool }) => tool.name)));
  const untyped = shapes.filter(({ tool, values }) => values.length === 0 && !tool.outputSchema);
  return { ok: true, file, tools: namesOf(shapes), untypedValues: namesOf(untyped) };
}

/** `source` is a baseline when it is a JSON file, and else a target. */
export async function writeTypes(
  source: string,
  { file, explores }: { file: string; explores: boolean },
  settings: Settings,
): Promise<TypesResult> {
  if (existsSync(file) && !readText(file).includes(HEADER))
    throw new HarnessError(`${file} was not written by this command. Name another file with --out.`);
  if (!/^https?:/i.test(source) && /\.json$/i.test(source)) {
    const shapes = shapesOf(readBaseline(source));
    if (shapes.length === 0) throw new HarnessError(`${source} holds no tools.`);
    return await write(file, shapes, new Secrets());
  }
  return await withSession(source, settings, async (session) => {
    const { tools, calls } = await exploreTarget(session, explores ? {} : { budget: 0 });
    const worked = calls.filter(({ outcome }) => outcome === 'ok');
    const valuesOf = (name: string) => worked.filter(({ tool }) => tool === name).map(({ value }) => value);
    return await write(
      file,
      tools.map((tool) => ({ tool, values: valuesOf(tool.name) })),
      session.secrets,
    );
  });
}
