import { claimsToRead } from '../meaning/tool-roles.js';
import type { Tool } from '../records/tool.js';
import { parametersIn } from '../schema/fields.js';
import type { Evidence } from './evidence.js';
import type { Rule } from './rule.js';
import { isWriter } from './trial-page.js';

function takesInput({ kind, inputSchema }: Tool): boolean {
  return kind === 'script' && parametersIn(inputSchema).length > 0;
}

/** For each thing that a rule may need, why a site lacks it. */
export const LACKS: Record<Rule['needs'], (site: Evidence[]) => string | false> = {
  page: () => false,
  'a longer look': () => false,
  pages: ([start]) => start?.page.path === '' && 'it needs --pages',
  'secure page': (site) => site.every(({ today }) => !today.secure) && 'the page is insecure',
  tools: (site) => site.every(({ tools }) => tools.length === 0) && 'the page has no tools',
  calls: (site) => site.every(({ calls }) => calls.length === 0) && 'no tool was called',
  writes(site) {
    const tools = site.flatMap((page) => page.tools);
    const wrote = site.some(({ journeys }) =>
      journeys.some(({ moves }) => moves.some((move) => move.call && isWriter(move))),
    );
    return (
      !wrote && !(tools.length > 0 && tools.every(claimsToRead)) && 'no tool that writes was seen working'
    );
  },
  'forbidden inputs'(site) {
    const tools = site.flatMap((page) => page.tools);
    const isNoneSent = site.every(({ forbidden }) => forbidden.length === 0);
    return isNoneSent && (tools.length === 0 || tools.some(takesInput)) && 'no forbidden input was sent';
  },
};
