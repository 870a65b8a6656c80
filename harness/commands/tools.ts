import type { Source, Tool } from '../records/tool.js';
import { describeTools } from '../report/tools.js';
import { requireTools } from '../session/first-tools.js';
import { withSession } from '../session/session.js';
import { type Answer, answerOf, execute, fromBrowser } from './execute.js';
import type { CommandOptions } from './options.js';

export function toolsCommand(
  target: string,
  options: CommandOptions,
): Promise<Answer<{ tools: (Tool & { source?: Source })[] }>> {
  return execute([target], options, (settings, outlet) =>
    withSession(target, settings, async (session) => {
      const listed = await session.visit({ intent: 'looks' }, ({ webmcp }) => requireTools(webmcp));
      const places = await session.sources.added(listed.map(({ name }) => ({ tool: name })));
      const tools = listed.map((tool, index) => ({ ...tool, source: places[index]?.source }));
      return answerOf(outlet, fromBrowser(session, { tools }), (shown) =>
        describeTools(shown.tools, session.environment),
      );
    }),
  );
}
