import { expect as base } from '@playwright/test';
import { agentMatchers } from './agent-matchers.js';
import { auditMatchers } from './audit-matcher.js';
import { baselineMatchers } from './baseline-matcher.js';
import { callMatchers } from './call-matchers.js';
import { toolMatchers } from './tool-matchers.js';

export const expect = base.extend({
  ...toolMatchers,
  ...callMatchers,
  ...baselineMatchers,
  ...agentMatchers,
  ...auditMatchers,
});
