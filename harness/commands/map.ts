import { crawlAsEachProfile } from '../explorer/crawl-site.js';
import {
  mapAsHtml,
  mapAsMarkdown,
  mapForTerminal,
  type MapResult,
  mapResult,
  mapTable,
} from '../report/map.js';
import { withSession } from '../session/session.js';
import { withoutLogin } from './rerun-command.js';
import { type Answer, answerOf, execute, fromBrowser, type FromBrowser } from './execute.js';
import type { MapCommandOptions } from './options.js';
import { environmentWithVisitor } from './visitor.js';

export function mapCommand(
  target: string,
  options: MapCommandOptions,
): Promise<Answer<FromBrowser & MapResult>> {
  return execute([target], options, (settings, outlet) =>
    withSession(target, settings, async (session) => {
      const result = mapResult(await crawlAsEachProfile(session));
      const tableOf = (shown: MapResult) =>
        mapTable(shown, `map ${withoutLogin(target)}`, environmentWithVisitor(session));
      if (options.markdown) outlet.write(options.markdown, tableOf(result), mapAsMarkdown);
      if (options.html) outlet.write(options.html, tableOf(result), mapAsHtml);
      return answerOf(outlet, fromBrowser(session, result), (shown) => mapForTerminal(tableOf(shown)));
    }),
  );
}
