import { isDeepStrictEqual } from 'node:util';
import { roleOfName } from '../meaning/tool-roles.js';
import { namesAnId } from '../meaning/ids.js';
import type { Tool } from '../records/tool.js';
import { type Json, type JsonObject, objectsIn } from '../util/json.js';
import { parametersOf } from './parameters.js';

// An update to the values that are already there changes nothing, so recording it would not show whether the tool works.

/** Whether one of the answers holds a thing with the input's ids, and with its other values under their own names. */
export function isIdleUpdate(tool: Tool, input: JsonObject, answers: Json[]): boolean {
  if (tool.readOnly || roleOfName(tool.name) !== 'changes') return false;
  const isId = ([name]: [string, unknown]) => namesAnId([name]);
  if (parametersOf(tool).every(isId)) return false;
  const given = Object.entries(input);
  if (given.every(isId)) return true;
  const holds = (thing: JsonObject) =>
    given.every(([name, value]) =>
      namesAnId([name]) ? Object.values(thing).includes(value) : isDeepStrictEqual(thing[name], value),
    );
  return [...objectsIn(answers)].some(([thing]) => holds(thing));
}
