import { phrasesIn } from '../../meaning/lexicon.js';
import { type Call, contextOf } from '../../records/call.js';
import { validate } from '../../schema/validate.js';
import { typesOf } from '../../schema/walk.js';
import { isObject, parseIfJson } from '../../util/json.js';
import { unique } from '../../util/lists.js';
import { show } from '../../util/text.js';
import { UNLISTED } from '../forbidden-inputs.js';
import type { Rule } from '../rule.js';
import type { Observation } from '../finding.js';
import { onePerTool } from '../write-probe.js';
import { signsOfWriting } from '../writes.js';
import { olderApiError } from './legacy.js';
import { quoted } from '../message-parts.js';

function aboutCall({ tool, input }: Call, message: string): Observation {
  return { tool, input, message };
}

export const readOnlyWrites: Rule = {
  id: 'read-only-writes',
  severity: 'error',
  needs: 'calls',
  finds:
    "A tool marked read-only that changed storage or server state. Proof is a changed key or store, an accepted PUT, PATCH, DELETE or GraphQL mutation, or a POST after which another read-only tool's request gets a new answer. A POST whose path or status reads as a write is a warning. Any other POST, a cache and a cookie that the server may have set are undecided. Analytics and session cookies do not count.",
  fix: 'Drop `readOnlyHint`, or stop writing. Agents call read-only tools without asking.',
  *check({ calls, probed }) {
    const reads = calls.filter((call) => contextOf(call).tool.readOnly);
    for (const tool of unique(reads.map((call) => call.tool))) {
      const signs = reads
        .filter((call) => call.tool === tool)
        .flatMap((call) => signsOfWriting(call).map((sign) => ({ ...sign, call })));
      for (const { call, probe } of probed.filter((one) => one.call.tool === tool))
        signs.push({ call, what: `changed what the server answers to ${probe}` });
      const [strongest = []] = [undefined, 'guess', 'undecided']
        .map((doubt) => signs.filter((sign) => sign.doubt === doubt))
        .filter((alike) => alike.length > 0);
      const [first] = strongest;
      const whats = unique(strongest.map(({ what }) => what)).slice(0, 3);
      if (first)
        yield {
          ...aboutCall(first.call, `It is marked read-only, and ${whats.join(', and ')}.`),
          doubt: first.doubt,
        };
    }
  },
};

export const uncheckedInput: Rule = {
  id: 'unchecked-input',
  severity: 'warning',
  needs: 'forbidden inputs',
  finds:
    'A tool reports success on input that its schema forbids. Each script tool that worked gets up to three such inputs; a consequential one gets none, and off loopback neither does one that writes.',
  fix: 'Check the input in `execute`, and return an error that says what is allowed. Browsers check nothing.',
  *check({ forbidden, calls }) {
    for (const { call, problem } of forbidden.filter((one) => one.call.outcome === 'ok')) {
      const usual = calls.filter(({ tool, outcome }) => tool === call.tool && outcome === 'ok');
      const objectionsOf = ({ text }: Call) => phrasesIn((text ?? '').replaceAll(UNLISTED, ''), 'objections');
      const isUsual = (words: string) => usual.every((one) => objectionsOf(one).includes(words));
      // Many tools refuse in plain words, which the outcome `ok` does not show.
      if (objectionsOf(call).every(isUsual))
        yield aboutCall(call, `${problem} Yet the tool answered ${show(call.value, 120)}.`);
    }
  },
};

export const opaqueError: Rule = {
  id: 'opaque-error',
  severity: 'warning',
  needs: 'calls',
  finds: 'A tool throws, on a valid or a forbidden input. The browser tells the agent only that it failed.',
  fix: 'Catch the error, and return its reason, as in `{ isError: true, content: [{ type: "text", text }] }`.',
  check: ({ calls, forbidden }) =>
    onePerTool(
      [...calls, ...forbidden.map(({ call }) => call)].filter(
        (call) => call.outcome === 'threw' && !olderApiError(call),
      ),
    ).map((call) => {
      const when = calls.includes(call) ? '' : ' on input that its schema forbids';
      return aboutCall(call, `It threw${when}, so an agent never learns why: ${quoted(call.error?.message)}`);
    }),
};

export const noAnswer: Rule = {
  id: 'no-answer',
  severity: 'warning',
  needs: 'calls',
  finds: 'A read-only tool that does not answer within the timeout. Other tools may be waiting for a person.',
  fix: 'Settle the promise on every path, and give the work a deadline.',
  check: ({ calls }) =>
    onePerTool(calls.filter((call) => call.outcome === 'timed-out' && contextOf(call).tool.readOnly)).map(
      (call) => aboutCall(call, quoted(call.error?.message)),
    ),
};

function outputProblem(call: Call): string | undefined {
  const { outputSchema } = contextOf(call).tool;
  if (call.outcome !== 'ok' || call.raw === null) return undefined;
  // The schema may describe the MCP envelope, or the text that looks like a number.
  const envelope = parseIfJson(call.raw);
  const wantsText = typesOf(outputSchema ?? {}).includes('string');
  const readings = [call.value, ...(wantsText ? [call.text] : []), ...(isObject(envelope) ? [envelope] : [])];
  const problems = readings.map((value) => validate(outputSchema, value)[0]?.message);
  return problems.every(Boolean) ? problems[0] : undefined;
}

export const outputMismatch: Rule = {
  id: 'output-mismatch',
  severity: 'warning',
  needs: 'output schemas',
  finds: "A result that the tool's own `outputSchema` rejects.",
  fix: 'Correct the result or the schema.',
  check: ({ calls }) =>
    onePerTool(calls.filter(outputProblem)).map((call) =>
      aboutCall(call, `Its outputSchema rejects its result. ${outputProblem(call)}`),
    ),
};

export const oversizedResult: Rule = {
  id: 'oversized-result',
  severity: 'warning',
  needs: 'calls',
  finds: 'A result that is longer than `limits.resultCharacters`.',
  fix: 'Return only what the agent needs, a page at a time.',
  check: ({ calls, limits }) =>
    onePerTool(calls.filter(({ raw }) => (raw?.length ?? 0) > limits.resultCharacters)).map((call) =>
      aboutCall(
        call,
        `It returned ${call.raw?.length.toLocaleString('en')} characters, which stay in the model's context. The limit is ${limits.resultCharacters.toLocaleString('en')}.`,
      ),
    ),
};
