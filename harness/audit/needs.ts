import { contextOf } from '../records/call.js';
import type { Evidence } from './evidence.js';
import type { Rule } from './rule.js';
import { isWriter } from './trial-page.js';

/** For each thing that a rule may need, why a site lacks it. */
export const WHY_NEED_UNMET: Record<Rule['needs'], (site: Evidence[]) => string | false> = {
  page: () => false,
  'a longer look': () => false,
  pages: ([start]) => start?.page.path === '' && 'it needs --pages',
  'secure page': (site) => site.every(({ today }) => !today.secure) && 'the page is not a secure context',
  tools: (site) => site.every(({ tools }) => tools.length === 0) && 'the page has no tools',
  calls: (site) => site.every(({ calls }) => calls.length === 0) && 'no tool was called',
  forms: (site) =>
    site.every(
      ({ present, tools }) => present.forms.length === 0 && tools.every(({ kind }) => kind !== 'form'),
    ) && 'the page has no forms',
  'output schemas': (site) =>
    !site.some(({ calls }) => calls.some((call) => contextOf(call).tool.outputSchema)) &&
    'no tool with an outputSchema was called',
  writes: (site) =>
    !site.some(({ journeys }) =>
      journeys.some(({ moves }) => moves.some((move) => move.call && isWriter(move))),
    ) && 'no tool that writes was seen working',
  'forbidden inputs': (site) =>
    site.every(({ forbidden }) => forbidden.length === 0) &&
    'no tool was sent an input that its schema forbids',
};
