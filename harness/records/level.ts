export const ALLOW_LEVELS = ['read', 'write', 'all'] as const;

/** Which tools the explorer and a model may call. */
export type Allow = (typeof ALLOW_LEVELS)[number];
