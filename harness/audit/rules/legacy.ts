import type { Diagnostics } from '../../injected/protocol.js';
import type { Call } from '../../records/call.js';
import type { Evidence } from '../evidence.js';
import { errorsBeyond } from '../look.js';
import type { Rule } from '../rule.js';
import type { Observation } from '../finding.js';
import { listOf, quoted, scriptName } from '../message-parts.js';

const ENTRY = 'navigator.modelContext';
const MEMBERS = '(requestUserInteraction|unregisterTool|provideContext|clearContext)';
const MISSING_MEMBER = new RegExp(`${MEMBERS} is not a function|(reading|destructure property) '${MEMBERS}'`);

/** The error with which a call met a member of the older API that was not there. */
export function olderApiError({ outcome, error, text, effects }: Call): string | undefined {
  const errors = [error?.message, outcome === 'refused' ? text : null, ...(effects?.pageErrors ?? [])];
  return errors
    .filter((message) => typeof message === 'string')
    .find((message) => MISSING_MEMBER.test(message));
}

function usesIn(diagnostics: Diagnostics[]): Diagnostics['legacyUses'] {
  return diagnostics.flatMap(({ legacyUses }) => legacyUses);
}

/** Whether the page fares worse without the older API. One that falls back on today's does not. */
function needsOlderApi({ today, older, olderOnly }: Evidence): boolean {
  const failures = ({ diagnostics }: typeof today) =>
    diagnostics.flatMap((one) => one.failedRegistrations).length;
  return (
    olderOnly.length > 0 ||
    today.tools.length > older.tools.length ||
    failures(today) > failures(older) ||
    errorsBeyond(today.errors, older.errors).length > 0
  );
}

function* removedMembers(evidence: Evidence): Generator<Observation> {
  const { older, olderOnly, diagnostics } = evidence;
  // Calls use the older API only on a page that needs it. On other pages their diagnostics are only feature checks.
  const uses = usesIn(olderOnly.length > 0 ? diagnostics : older.diagnostics);
  for (const { member, script } of uses.filter((use) => use.member !== ENTRY)) {
    const message = `${scriptName(script)} calls ${member}, which today's Chrome lacks.`;
    yield needsOlderApi(evidence)
      ? { tool: null, message }
      : { tool: null, message: `${message} The page loaded the same without it.`, doubt: 'guess' };
  }
}

export const legacyApi: Rule = {
  id: 'legacy-api',
  severity: 'error',
  needs: 'secure page',
  finds:
    'Tools that exist only through `navigator.modelContext`, or use of `unregisterTool`, `provideContext`, `clearContext` or `client`. A use that the page loads the same without is a warning. `client` shows only when the tool is called.',
  fix: 'Use `document.modelContext.registerTool(tool, { signal })`, and abort the signal to remove the tool. Ask for consent in the page itself.',
  *check(evidence) {
    const { olderOnly, older, calls } = evidence;
    if (olderOnly.length > 0) {
      const entry = usesIn(older.diagnostics).find(({ member }) => member === ENTRY);
      const through = entry ? `${ENTRY}, in ${scriptName(entry.script)}` : 'the older API';
      const names = listOf(olderOnly.map(({ name }) => name));
      yield { tool: null, message: `Today's Chrome does not get ${names}: the page relies on ${through}.` };
    }
    yield* removedMembers(evidence);
    for (const call of calls) {
      const error = olderApiError(call);
      if (error)
        yield {
          tool: call.tool,
          input: call.input,
          message: `It uses the older API, and fails in today's Chrome: ${quoted(error)}`,
        };
    }
  },
};

export const toolReplaced: Rule = {
  id: 'tool-replaced',
  severity: 'error',
  needs: 'secure page',
  finds:
    "A script replaced or cleared another script's tools, where the older API lets it. Scripts are told apart by URL. One that only unregisters a tool of its own origin is a warning.",
  fix: 'Add tools one by one with `registerTool`, and remove only your own. If the script is not yours, take it off the page.',
  *check({ older, diagnostics }) {
    const replacements = [...older.diagnostics, ...diagnostics].flatMap((one) => one.replacements);
    for (const { name, script, by, member } of replacements) {
      const isBack = older.tools.some((tool) => tool.name === name);
      const isOwn = URL.parse(by ?? '')?.origin === URL.parse(script ?? '')?.origin;
      yield {
        tool: name,
        message: `${scriptName(by)} ${isBack ? 'replaced' : 'removed'} it with ${member}. ${scriptName(script)} had registered it.`,
        ...(member === 'unregisterTool' && isOwn && !isBack && { doubt: 'guess' }),
      };
    }
  },
};
