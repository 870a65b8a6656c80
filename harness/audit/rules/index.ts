import type { ProbeRule, Rule } from '../rule.js';
import {
  noAnswer,
  opaqueError,
  outputMismatch,
  oversizedResult,
  readOnlyWrites,
  uncheckedInput,
} from './calls.js';
import {
  hiddenInstructions,
  invalidAnnotation,
  longDescription,
  missingDescription,
  unknownAnnotation,
} from './descriptions.js';
import { exampleRejected } from './examples.js';
import { fieldLeftOut, formWithoutTool, incompleteForm, unconfirmedAction } from './forms.js';
import { HISTORY_RULES } from './histories.js';
import { legacyApi, toolReplaced } from './legacy.js';
import { insecureOrigin, originTrial } from './origin.js';
import { falseSuccess } from './probes/false-success.js';
import { ignoresCancel } from './probes/ignores-cancel.js';
import { needsSignal } from './probes/needs-signal.js';
import { notReady } from './probes/not-ready.js';
import { staleTool } from './probes/stale-tool.js';
import { unmarkedUntrusted } from './probes/unmarked-untrusted.js';
import { toolListCost, unportableName, unportableSchema } from './model-api-limits.js';
import { lateTool, limitedReach } from './reach.js';
import { hiddenContext, noFeatureDetection, registrationFailed } from './registration.js';
import { invalidSchema } from './schemas.js';

/** In the order in which findings and docs list them. */
export const RULES: (Rule | ProbeRule)[] = [
  insecureOrigin,
  legacyApi,
  toolReplaced,
  hiddenContext,
  registrationFailed,
  noFeatureDetection,
  incompleteForm,
  invalidSchema,
  invalidAnnotation,
  exampleRejected,
  readOnlyWrites,
  ...HISTORY_RULES,
  falseSuccess,
  ignoresCancel,
  notReady,
  needsSignal,
  unmarkedUntrusted,
  staleTool,
  lateTool,
  limitedReach,
  hiddenInstructions,
  unconfirmedAction,
  originTrial,
  unknownAnnotation,
  uncheckedInput,
  opaqueError,
  noAnswer,
  outputMismatch,
  oversizedResult,
  fieldLeftOut,
  formWithoutTool,
  missingDescription,
  longDescription,
  unportableName,
  unportableSchema,
  toolListCost,
];
