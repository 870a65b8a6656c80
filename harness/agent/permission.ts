import { isLoopback } from '../browser/target.js';
import type { StepOptions } from '../records/call.js';
import type { Allow } from '../records/level.js';
import { type Tool, waitsForPerson } from '../records/tool.js';
import {
  type Bounds,
  levelNeeded,
  mustBlockWrites,
  standInAt,
  type ToolHistory,
  whyDenied,
  whyLeftOut,
} from '../safety/allow.js';
import type { JsonObject } from '../util/json.js';

/** Decides on a call that the level leaves out. It is never asked about a denied tool. */
export type Confirm = (request: {
  tool: Tool;
  input: JsonObject;
  reason: string;
}) => boolean | Promise<boolean>;

export interface Permissions {
  /** `auto` is `write` while the page is on loopback, and `read` once it is anywhere else. */
  allow: Allow | 'auto';
  deny: string[];
  confirm?: Confirm;
}

/** Permissions as they stand on one page. */
export type PagePermissions = Bounds & Pick<Permissions, 'confirm'>;

export function permissionsAt(url: string, { allow, deny, confirm }: Permissions): PagePermissions {
  return { allow: allow === 'auto' ? (isLoopback(url) ? 'write' : 'read') : allow, deny, confirm };
}

/** Why the model is not even offered the tool, or null when it is. */
export function whyWithheld(tool: Tool, permissions: PagePermissions, history: ToolHistory): string | null {
  const canAsk = permissions.confirm && !whyDenied(tool.name, permissions.deny, history.seen);
  return canAsk ? null : whyLeftOut(tool, permissions, history);
}

/** How the call may be made, or why it may not. */
export async function permit(
  tool: Tool,
  input: JsonObject,
  permissions: PagePermissions,
  history: ToolHistory,
): Promise<{ manner: StepOptions; blockWrites: boolean } | { reason: string }> {
  const { allow, confirm } = permissions;
  const reason = whyLeftOut(tool, permissions, history);
  if (reason === null) return { manner: standInAt(allow, tool), blockWrites: mustBlockWrites(allow, tool) };
  if (whyWithheld(tool, permissions, history)) return { reason };
  return (await confirm?.({ tool, input, reason })) === true
    ? { manner: standInAt(levelNeeded(tool), tool), blockWrites: false }
    : { reason: 'the user declined it' };
}

/** A form that will be filled in and never submitted needs only the level `write`, like a script tool. */
export function forLevelCheck(tool: Tool, { leavesForms }: { leavesForms?: boolean }): Tool {
  return leavesForms && waitsForPerson(tool)
    ? { ...tool, kind: 'script', method: null, readOnly: false }
    : tool;
}

export function onlyReads(tool: Tool): boolean {
  return tool.readOnly || levelNeeded(tool) === 'read';
}
