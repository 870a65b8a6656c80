// Brings a baseline in format 1 or 2 into today's, as it is read. Format 2 only added to format 1.
import { Secrets } from '../../safety/secrets.js';
import { isObject, type Json, type JsonObject } from '../../util/json.js';
import { unlessEmpty } from '../../util/lists.js';
import { FORMAT_VERSION, type Write } from './baseline.js';

interface OlderWrite extends Pick<Write, 'method' | 'path' | 'sends'> {
  /** The parameters that it sent in a field of their own name. */
  fields?: string[];
  /** What its body asked for, in a field that was not noted. */
  operation?: string;
  /** Fields that held the same word or switch twice, by their paths. */
  constants?: JsonObject;
  tracker?: string;
  /** In either recording. */
  failed?: true;
}

const objectsIn = (list: Json | undefined) => (Array.isArray(list) ? list.filter(isObject) : []);

function migratedWrite({ fields = [], operation, constants = {}, failed, ...rest }: OlderWrite): Write {
  const { tracker: _, ...write } = rest;
  const holds = [
    ...Object.entries(constants).map(([path, value]) => [
      /([^.["]+)(?:"\])?$/.exec(path)?.[1] ?? path,
      value,
    ]),
    ...fields.map((name) => [name, `‹input.${name}›`]),
    ...(operation ? [['*', operation]] : []),
  ];
  return { ...write, holds: Object.fromEntries(holds) as JsonObject, failed: failed && 'at times' };
}

function migratedBehaviour(did: JsonObject, secrets: Secrets): object {
  const writes = objectsIn(did.writes) as unknown as OlderWrite[];
  const { cache: _, ...stores } = isObject(did.stores) ? did.stores : {};
  // Those formats knew fewer secrets, which a live call no longer shows.
  return secrets.redact({
    ...did,
    writes: unlessEmpty(writes.filter(({ tracker }) => tracker !== 'sure').map(migratedWrite)),
    stores: did.stores && stores,
  });
}

/** Any other value comes back as it is. */
export function migrated(file: Json): Json {
  if (!isObject(file) || (file.version !== 1 && file.version !== 2)) return file;
  const copy = structuredClone(file);
  const secrets = new Secrets();
  for (const journey of objectsIn(copy.journeys)) {
    journey.migratedFrom = file.version;
    for (const step of objectsIn(journey.steps))
      if (isObject(step.did))
        step.did = JSON.parse(JSON.stringify(migratedBehaviour(step.did, secrets))) as Json;
  }
  return { ...copy, version: FORMAT_VERSION };
}
