import { test, type TestInfo } from '@playwright/test';
import { Conversation } from '../agent/conversation.js';
import { AGENT_DEFAULTS, type AgentOptions } from '../agent/options.js';
import {
  readRecordings,
  type RecordedPrompt,
  RECORDING_SUFFIX,
  saveRecording,
} from '../agent/recording-file.js';
import { ReplayError } from '../agent/replay.js';
import type { AgentRun, PromptOptions } from '../agent/run.js';
import { authorOf, costOf, notesOn, transcriptText } from '../agent/transcript.js';
import type { WebMCP } from '../driver/webmcp.js';
import { printable } from '../report/printable.js';
import type { Outlet } from '../safety/outlet.js';
import { type Mode, usesModel } from '../scenario/modes.js';
import { hideCookies } from '../session/credentials.js';
import { HarnessError } from '../util/errors.js';
import { show } from '../util/text.js';
import { withOutlet } from './outlet-of.js';

const LONGEST_ATTACHED_RESULT = 20_000;

interface AgentContext {
  webmcp: WebMCP;
  outlet: Outlet;
  options: AgentOptions;
  testInfo: TestInfo;
}

/** The `agent` fixture: one conversation for the whole test. */
export class TestAgent {
  /** Where this test's prompts are recorded. Change it before the first `run`. */
  recording: { file: string; name: string };
  readonly #setup: AgentContext;
  #conversation?: Conversation;

  constructor(
    readonly mode: Mode,
    setup: AgentContext,
  ) {
    this.#setup = setup;
    // A file for each test, so that a renamed or deleted test leaves a file that is plainly its own.
    const name = setup.testInfo.titlePath.slice(1).join(' › ');
    const slug = name.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '');
    const stem = Array.from(slug.toLowerCase()).slice(0, 60).join('') || 'test';
    this.recording = { file: `${setup.testInfo.file}-recordings/${stem}${RECORDING_SUFFIX}`, name };
  }

  /** @internal */
  get options(): AgentOptions & { replay?: RecordedPrompt[] } {
    return { ...this.#setup.options, replay: this.#recorded() };
  }

  get runs(): AgentRun[] {
    return this.#conversation?.runs ?? [];
  }

  /** Gives the model a task, and resolves when it replies or meets a limit: see `stop`. */
  async run(prompt: string, overrides: AgentOptions & PromptOptions = {}): Promise<AgentRun> {
    const { webmcp, outlet, options, testInfo } = this.#setup;
    testInfo.skip(this.mode === 'no-model', 'It needs a model.');
    this.#conversation ??= new Conversation(webmcp, {
      ...options,
      secrets: outlet.secrets,
      replay: this.#recorded(),
    });
    const conversation = this.#conversation;
    // The run has a limit of its own, which ends it with a transcript instead of a bare timeout.
    if (usesModel(this.mode) && testInfo.timeout > 0)
      testInfo.setTimeout(
        testInfo.timeout + (overrides.maxTimeMs ?? options.maxTimeMs ?? AGENT_DEFAULTS.maxTimeMs),
      );

    const step = async () => {
      try {
        return await this.#report(await outlet.guarding(() => conversation.run(prompt, overrides)));
      } catch (error) {
        if (error instanceof ReplayError) await this.#report(error.run);
        throw error;
      }
    };
    return await test.step(printable(`agent ${show(outlet.release(prompt), 120)}`), step, { box: true });
  }

  /** @internal */
  async saveIfPassed(): Promise<void> {
    if (this.mode !== 'record' || this.#setup.testInfo.status !== 'passed' || !this.#conversation) return;
    await saveRecording(this.recording.file, this.recording.name, this.#conversation.recording());
  }

  #recorded(): RecordedPrompt[] | undefined {
    if (this.mode !== 'replay') return undefined;
    const { file, name } = this.recording;
    const recorded = readRecordings(file).get(name);
    if (recorded) return recorded;
    throw new HarnessError(`${file} has no recording of "${name}". Make one with WEBMCP_MODE=record.`);
  }

  async #report(run: AgentRun): Promise<AgentRun> {
    const { webmcp, outlet, testInfo } = this.#setup;
    await hideCookies(webmcp.page.context(), outlet.secrets);
    const shown = outlet.release(run);
    testInfo.annotations.push(
      { type: 'agent', description: printable(`Answered by ${authorOf(shown)}: ${costOf(shown)}.`) },
      ...notesOn(shown).map((note) => ({ type: 'agent note', description: printable(note) })),
    );
    // Terminal reporters show no annotations, and these must not go unseen.
    const standIn = run.scripted && this.runs.length === 1 ? [`Answered by ${authorOf(shown)}.`] : [];
    for (const note of [...standIn, ...shown.warnings]) console.warn(printable(`${testInfo.title}: ${note}`));
    const body = printable(transcriptText(shown, LONGEST_ATTACHED_RESULT));
    await testInfo.attach('agent transcript', { body, contentType: 'text/plain' });
    return withOutlet(run, outlet);
  }
}
