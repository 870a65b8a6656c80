import { isCall, type Journey, type Step } from '../records/journey.js';
import { tokensIn } from '../safety/secrets.js';
import { type JsonObject, type Leaf, mapLeaves } from '../util/json.js';
import { freeName, wordsOfName } from '../util/text.js';
import { linkTo, LITERAL_PREFIX } from './links.js';

export interface LinkedJourneys {
  journeys: Journey[];
  /** The literals that were taken out, by the name of the variable that each link reads. */
  variables: Record<string, string>;
}

/**
 * Puts a link such as `${env.WEBMCP_SECRET_SHOP_API_KEY}` in the place of each token that a person wrote into a step,
 * so that a baseline can hold the step. `source` names the file, and keeps its variables apart from another's.
 */
export function linkSecretLiterals(journeys: Journey[], source: string): LinkedJourneys {
  const variables: Record<string, string> = {};
  const variableFor = (field: string, token: string) => {
    const known = Object.keys(variables).find((name) => variables[name] === token);
    if (known) return known;
    const base = LITERAL_PREFIX + wordsOfName(`${source} ${field}`).join('_').toUpperCase();
    const name = freeName(base, new Set(Object.keys(variables)), (count) => `${base}_${count}`);
    variables[name] = token;
    return name;
  };
  const linked = (fields: string[], text: string) =>
    tokensIn(text, fields)
      // One token may be the start of another.
      .sort(([, a], [, b]) => b.length - a.length)
      .reduce(
        (rest, [name, token]) => rest.replaceAll(token, () => linkTo('env', [variableFor(name, token)])),
        text,
      );
  const linkLeaf = ({ path, value }: Leaf) =>
    typeof value === 'string'
      ? linked(
          path.filter((key) => typeof key === 'string'),
          value,
        )
      : value;
  const linkStep = (step: Step): Step => {
    if (isCall(step)) return { ...step, input: mapLeaves(step.input, linkLeaf) as JsonObject };
    if ('fill' in step) return { ...step, fill: mapLeaves(step.fill, linkLeaf) as typeof step.fill };
    return 'goto' in step ? { ...step, goto: linked(['url'], step.goto) } : step;
  };
  return {
    journeys: journeys.map((one) => ({
      ...one,
      path: linked(['url'], one.path),
      steps: one.steps.map(linkStep),
    })),
    variables,
  };
}
