import type { AuditLimits } from '../config/config.js';

export const DEFAULT_LIMITS: AuditLimits = {
  resultCharacters: 20_000,
  descriptionCharacters: 1024,
  tools: 40,
  declarationTokens: 8000,
  toolDelayMs: 2000,
};
