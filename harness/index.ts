export { Agent } from './agent/agent.js';
export { ModelError } from './agent/connect.js';
export type { AgentOptions } from './agent/options.js';
export type { AgentRun } from './agent/run.js';
export type { Script } from './agent/script.js';
export { type ScriptedModel, scriptedModel } from './agent/scripted-model.js';
export type { Finding } from './audit/finding.js';
export { type BrowserOptions, launch } from './browser/launch.js';
export type { AcceptResult } from './commands/accept.js';
export { accept, audit, check, compare, map, record, run } from './commands/api.js';
export type { CheckCommandResult } from './commands/check-answer.js';
export type {
  AcceptCommandOptions,
  AuditCommandOptions,
  CheckCommandOptions,
  CommandOptions,
  CompareCommandOptions,
  MapCommandOptions,
  RecordCommandOptions,
  ReportOptions,
  RunCommandOptions,
} from './commands/options.js';
export type { Plugin } from './commands/plugins.js';
export type { Allow } from './records/level.js';
export type { Call, Outcome } from './records/call.js';
export type { Change, ChangeKind, Severity } from './records/change.js';
export type { Config } from './config/config.js';
export type { Profile } from './config/profile.js';
export type { WebServer } from './config/web-server.js';
export type { Effects, Sight } from './records/effects.js';
export { HarnessError } from './util/errors.js';
export type { Runtime, Tool } from './records/tool.js';
export { CallError, ToolNotFoundError } from './driver/errors.js';
export type { Conditions } from './driver/conditions.js';
export type { AttachOptions, CallOptions } from './driver/options.js';
export { attach, type WebMCP } from './driver/webmcp.js';
export { type AgentFixtureOptions, test } from './playwright/agent-fixture.js';
export { defineBaselineTests } from './playwright/baseline-tests.js';
export { expect } from './playwright/expect.js';
export type { WebMCPOptions } from './playwright/fixtures.js';
export { gotoTarget } from './playwright/goto-target.js';
export { defineScenarioTests } from './playwright/scenario-tests.js';
export type { TestAgent } from './playwright/test-agent.js';
export type { Expected, ExpectedCall } from './scenario/scenario.js';
export type { Setup, SetupArguments } from './session/setup.js';
