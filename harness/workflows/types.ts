import { existsSync } from 'node:fs';
import { readBaseline } from '../baseline/file.js';
import { shapesOf } from '../baseline/shapes.js';
import { HarnessError, summaryOf } from '../core/errors.js';
import { readText, writeText } from '../core/files.js';
import { unique } from '../core/lists.js';
import { Secrets } from '../core/secrets.js';
import { declarationsOf, HEADER, type Shape } from './declarations.js';
import { listTools } from './inspect.js';
import { withSession } from './session.js';
import type { Settings } from './settings.js';
import { survey } from './survey.js';

export interface TypesResult {
  ok: true;
  file: string;
  tools: string[];
  /** The tools whose `value` is `any`, since no result was seen or declared. */
  untypedValues: string[];
}

async function write(file: string, shapes: Shape[], secrets: Secrets): Promise<TypesResult> {
  const declarations = await declarationsOf(secrets.redact(shapes)).catch((error: unknown) => {
    throw new HarnessError(`Cannot turn these tools' schemas into types: ${summaryOf(error)}.`);
  });
  // Again on the text, since a secret may be a key.
  writeText(file, secrets.redact(declarations));
  const namesOf = (some: Shape[]) => secrets.redact(unique(some.map(({ tool }) => tool.name)));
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
    const { tools, walks } = explores
      ? await survey(session)
      : { tools: await listTools(session), walks: [] };
    const worked = walks.flatMap(({ calls }) => calls).filter(({ outcome }) => outcome === 'ok');
    const valuesOf = (name: string) => worked.filter(({ tool }) => tool === name).map(({ value }) => value);
    return await write(
      file,
      tools.map((tool) => ({ tool, values: valuesOf(tool.name) })),
      session.secrets,
    );
  });
}
