/** Input above one of these limits is refused with an error. docs/limits.md lists them. */
export const LIMITS = {
  fileBytes: 20 * 1024 * 1024,
  stateBytes: 5 * 1024 * 1024,
  yamlAliases: 1000,
  /** Levels of nesting in a schema, a result or a file. */
  depth: 100,
  resultCharacters: 10_000_000,
  tools: 10_000,
  /** How many changes of one check can be accepted by their ids. */
  pendingChanges: 500,
  /** For one validation or match, which a catastrophic pattern could make endless. */
  patternMs: 1000,
} as const;
