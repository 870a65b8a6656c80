// What `record`, `check` and `compare` need, as one module for them to load when they run.
export { DEFAULT_BASELINE, readBaseline, requireReplaceable, writeBaseline } from '../baseline/file.js';
export { checkBaseline, planCheck } from './check.js';
export { recordBaseline } from './record.js';
export { planRecord } from './record-plan.js';
export { recordingNotes, recordResult } from './record-report.js';
export { updateBaseline } from './update.js';
