import { Document, isMap, visit } from 'yaml';
import { escapeLinks, linksOfStep } from '../../journey/links.js';
import { stepOptionsOf } from '../../records/call.js';
import { isCall, type Step } from '../../records/journey.js';
import { movesUpTo, type Counterexample } from './shrink.js';

/** As a person would write it. A link that leads to "any row" has only its name. */
function written(step: Step, linked: string[]): object {
  if (isCall(step)) {
    const { call, input, as = '' } = step;
    const given = Object.keys(input).length > 0 ? input : undefined;
    return { call, input: given, ...stepOptionsOf(step), as: linked.includes(as) ? as : undefined };
  }
  if ('follow' in step)
    return step.name && step.follow.includes('*') ? { click: step.name } : { goto: step.follow };
  const { by: _, ...action } = step;
  return action;
}

/** A scenario file that reproduces the failure. There is none if it takes two profiles, as a scenario has one. */
export function scenarioOf(counterexample: Counterexample, profile: string | undefined): string | undefined {
  const { script, verdict } = counterexample;
  if (script.other) return undefined;
  const { path, steps: way } = script.page.entry;
  const taken = [...way, ...movesUpTo(counterexample).map(({ step }) => step)];
  const linked = taken.flatMap(linksOfStep);
  const steps = taken.map((step) => written(step, linked));
  const last = steps.pop();
  steps.push(verdict.see ? { see: escapeLinks(verdict.see) } : { ...last, expect: verdict.expect });
  const name = `${verdict.tool} ${verdict.rule}`;
  const document = new Document(
    { scenarios: [{ name, path: path || undefined, profile, steps }] },
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Pair(_, { key, value }) {
      if (isMap(value) && /^(input|expect|fill)$/.test(String(key))) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd();
}
