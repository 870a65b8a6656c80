import { AVAILABILITY_RULES } from './availability.js';
import { CONFIRMATION_RULES } from './confirmation.js';
import { DECLARATION_RULES } from './declarations.js';
import { DOWNLOAD_RULES } from './downloads.js';
import { JOURNEY_RULES } from './journey.js';
import { landingChanged } from './landing.js';
import { OUTCOME_RULES } from './outcomes.js';
import { pageError } from './page-error.js';
import { PARAMETER_RULES } from './parameters.js';
import { propertyBroken } from './properties.js';
import { RESULT_RULES } from './results.js';
import type { BaselineRule } from './rule.js';
import { SIGHT_RULES } from './sight.js';
import { writeNotKept } from './write-not-kept.js';
import { WRITE_RULES } from './writes.js';

/** In the order in which one step's changes are told: causes before what follows from them. */
export const BASELINE_RULES: readonly BaselineRule[] = [
  ...AVAILABILITY_RULES,
  ...DECLARATION_RULES,
  ...PARAMETER_RULES,
  ...OUTCOME_RULES,
  landingChanged,
  pageError,
  ...RESULT_RULES,
  ...CONFIRMATION_RULES,
  ...WRITE_RULES,
  ...DOWNLOAD_RULES,
  ...SIGHT_RULES,
  writeNotKept,
  propertyBroken,
  ...JOURNEY_RULES,
];
