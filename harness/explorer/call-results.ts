import { failureOf } from '../driver/errors.js';
import { type Role, roleOf } from '../meaning/tool-roles.js';
import { findsNothing } from '../meaning/failure.js';
import { type Call, contextOf } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import { levelNeeded } from '../safety/allow.js';
import { isObject, type Json, type Leaf, leaves } from '../util/json.js';

export function isEmptyAnswer(value: Json): boolean {
  if (Array.isArray(value)) return value.every(isEmptyAnswer);
  if (!isObject(value)) return false;
  if (Object.keys(value).length === 0) return true;
  // An object with an id is a row, even if all its lists are empty.
  if ('id' in value) return false;
  const lists = Object.values(value).filter(Array.isArray);
  return lists.length > 0 && lists.every((list) => list.length === 0);
}

/** Looks for a message such as "No results". Field names and the rows of a list do not count. */
function saysNothingFound({ value, text }: Call): boolean {
  if (typeof value !== 'object' || value === null) return findsNothing(text ?? '');
  const isMessage = ({ path }: Leaf) => path.every((part) => typeof part === 'string');
  return [...leaves(value)].filter(isMessage).some((leaf) => findsNothing(String(leaf.value)));
}

export function cameUpEmpty(call: Call): boolean {
  return saysNothingFound(call) || isEmptyAnswer(call.value);
}

export function hasWritten({ effects }: Call): boolean {
  return Boolean(effects?.storage.length || effects?.requests.some(({ writes }) => writes));
}

/** Whether the call succeeded and showed what the tool does. An empty answer to a guessed input does not. */
export function showsWork(call: Call): boolean {
  if (failureOf(call) !== null || saysNothingFound(call)) return false;
  const unanswered = call.navigation !== null && call.raw === '[]';
  // Some writes cannot be observed, such as one to a database in a worker.
  const acts = hasWritten(call) || (isWritingCall(call) && roleOfCall(call) !== 'reads');
  return acts || unanswered || Object.keys(call.input).length === 0 || !isEmptyAnswer(call.value);
}

/** A form with no method is allowed as a read, though its script may post, as React's actions do. */
export function mayWrite(tool: Tool): boolean {
  return levelNeeded(tool) !== 'read' || !['reads', 'leaves'].includes(roleOf(tool));
}

export function isWritingCall(call: Call): boolean {
  return mayWrite(contextOf(call).tool);
}

export function roleOfCall(call: Call): Role {
  return roleOf(contextOf(call).tool);
}
