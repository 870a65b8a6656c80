import type { Json, JsonObject } from '../util/json.js';
import type { Source } from './tool.js';

export const SEVERITIES = ['breaking', 'risky', 'safe'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** The id of a baseline rule, such as `write-lost`. docs/changes.md lists them, and plugins add more. */
export type ChangeKind = string;

/** A difference as it was detected, before any policy grades it. */
export interface Difference {
  kind: ChangeKind;
  message: string;
  /** The parameter or result field, such as `items[0].price`. */
  path?: string;
  before?: Json;
  after?: Json;
  /** An input that the old schema accepts and the new one rejects. */
  witness?: Json;
  /** For what looks like analytics: the line of the config that would drop it. */
  ignore?: string;
}

export interface Change extends Difference {
  /** The id that `accept` takes. */
  id?: string;
  severity: Severity;
  tool: string | null;
  profile?: string | null;
  /** Where it was first seen. Steps count from 1. */
  journey?: string;
  step?: number;
  input?: JsonObject;
  /** How many calls showed this same change. */
  occurrences?: number;
  /** Other tools in which the same wording changed in the same way. */
  alsoIn?: string[];
  /** Tools whose later calls differed too, most likely for this cause. */
  followedBy?: string[];
  /** A 429 or a 5xx that may account for it, such as "GET /api/cart answered HTTP 503". */
  gateway?: string;
  /** With `--against`: whether the old site shows it too. */
  stale?: boolean;
  /** The line that threw its error, or else the one that registered its tool. */
  source?: Source;
  reproduce?: string;
  /** The command that takes it into the baseline. */
  accept?: string;
}
