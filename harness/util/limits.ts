/** Past one of these the harness refuses quickly. docs/limits.md lists them. */
export const LIMITS = {
  fileBytes: 20 * 1024 * 1024,
  stateBytes: 5 * 1024 * 1024,
  yamlAliases: 1000,
  /** Levels of nesting in a schema, a result or a file. */
  depth: 100,
  resultCharacters: 10_000_000,
  tools: 10_000,
  /** Of one check, that can be accepted one by one. */
  pendingChanges: 500,
  /** For one validation or match, which a catastrophic pattern could make endless. */
  patternMs: 1000,
} as const;
