import { Agent } from '../agent/agent.js';
import { resolveEndpoint } from '../agent/endpoint.js';
import { agentOptionsOf } from '../agent/options.js';
import type { AgentRun } from '../agent/run.js';
import { notesOn, transcriptText } from '../agent/transcript.js';
import { printable } from '../report/printable.js';
import { withSession } from '../session/session.js';
import { type Answer, answerOf, execute, fromBrowser } from './execute.js';
import { type CommandOptions, type ModelCommandOptions, modelOptionsOf } from './options.js';

const LONGEST_RESULT = 300;

export interface AskCommandOptions extends CommandOptions, ModelCommandOptions {
  /** Asks a person about a call that the level leaves out. */
  ask?: (question: string) => Promise<boolean>;
}

function describeRun(run: AgentRun, environment: string): string {
  const notes = notesOn(run).map((note) => `Note: ${note}`);
  return printable([transcriptText(run, LONGEST_RESULT), ...notes, `${environment}.`].join('\n'));
}

/** Lets the model do one task. A missing key is reported before the browser starts. */
export function askCommand(
  target: string,
  prompt: string,
  { ask, ...options }: AskCommandOptions,
): Promise<Answer<AgentRun>> {
  return execute([target], options, (settings, outlet) => {
    const all = agentOptionsOf(settings, {
      ...modelOptionsOf(options),
      onAttempt: ({ tool, call }) => outlet.progress(`${tool}: ${call?.outcome ?? 'not run'}`),
      // The input is not shortened, since the part that is cut off might be the reason to refuse.
      confirm:
        ask &&
        (({ tool, input, reason }) =>
          ask(
            outlet.release(
              `The model wants ${tool.name} ${JSON.stringify(input)}, which ${reason}. Allow it?`,
            ),
          )),
    });
    resolveEndpoint(all);
    return withSession(target, settings, async (session) => {
      const run = await session.visit({ intent: 'looks' }, ({ webmcp }) =>
        new Agent(webmcp, all).run(prompt),
      );
      const ok = run.stop === 'done';
      const describe = (shown: AgentRun) => describeRun(shown, session.environment);
      return answerOf(outlet, fromBrowser(session, { ok, ...run }), describe, ok);
    });
  });
}
