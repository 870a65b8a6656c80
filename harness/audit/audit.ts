import type { Config } from '../config/config.js';
import { failureOf } from '../driver/errors.js';
import type { Unvisited } from '../explorer/safe-links.js';
import { frameNameOf } from '../records/tool.js';
import { HarnessError } from '../util/errors.js';
import { merged, subtract, unique, uniqueBy } from '../util/lists.js';
import { didYouMean, show } from '../util/text.js';
import type { Evidence, PageOpener } from './evidence.js';
import { gather, type GatherOptions } from './gather.js';
import { WHY_NEED_UNMET } from './needs.js';
import { type ProbeOptions, Prober } from './prober.js';
import type { ProbeRule, Rule } from './rule.js';
import type { Finding, Grade, Observation, Unsettled } from './finding.js';
import { RULES } from './rules/index.js';
import { tokenCostOf } from './rules/model-api-limits.js';

export type Grades = NonNullable<Config['rules']>;

export interface AuditOptions extends GatherOptions, ProbeOptions {
  rules?: Grades;
  /** Applied after the built-in rules, and regraded in the same way. */
  extraRules?: Rule[];
  /** The mildest finding that fails the audit. The default is `error`. */
  failOn?: Grade;
}

export interface Audit {
  /** No finding is an error, or with `failOn: 'warning'` there is no finding. */
  ok: boolean;
  findings: Finding[];
  /** What was seen, and proves nothing either way. */
  undecided: Unsettled[];
  unchecked: Unsettled[];
  /** The ids of the rules that are on. */
  rules: string[];
  /** Each tool that was met, with about how many tokens its declaration costs, and how many of the explorer's calls of it worked. */
  tools: { name: string; tokens: number; calls: number }[];
  calls: number;
  /** With `pages`: the paths that were audited, and the links that were not followed. */
  pages?: string[];
  unvisited?: Unvisited[];
  /** The links that were followed, and showed no new page. */
  deadEnds?: Unvisited[];
}

type AnyRule = Rule | ProbeRule;

function rulesOn(all: AnyRule[], grades: Grades): AnyRule[] {
  const ids = all.map(({ id }) => id);
  const [twin] = subtract(ids, unique(ids));
  if (twin) throw new HarnessError(`Two audit rules have the id "${twin}".`);
  for (const { id, needs } of all)
    if (!Object.hasOwn(WHY_NEED_UNMET, needs))
      throw new HarnessError(
        `What the rule ${id} needs must be one of ${Object.keys(WHY_NEED_UNMET).join(', ')}, not ${show(needs)}.`,
      );
  for (const [id, grade] of Object.entries(grades)) {
    if (!ids.includes(id))
      throw new HarnessError(
        `There is no audit rule "${id}".${didYouMean(id, ids) || ` They are: ${ids.join(', ')}.`}`,
      );
    if (!['error', 'warning', 'off'].includes(grade))
      throw new HarnessError(`The rule ${id} must be error, warning or off, not ${show(grade)}.`);
  }
  return all.flatMap((rule) => {
    const severity = grades[rule.id] ?? rule.severity;
    return severity === 'off' ? [] : [{ ...rule, severity }];
  });
}

/** What the rule sees, on each page or by its probe. */
async function observationsOf(rule: AnyRule, prober: Prober): Promise<Observation[]> {
  const all: Observation[] = [];
  if ('probe' in rule) for await (const one of rule.probe(prober)) all.push(one);
  else
    for (const evidence of prober.evidence)
      for (const one of rule.check(evidence)) all.push({ page: evidence.page.path, ...one });
  // Several visits show the same fault, and a tool that every page offers is named once.
  const repeats = (one: Observation, earlier: Observation) =>
    one.tool === earlier.tool &&
    (one.message === earlier.message ||
      (one.tool !== null && one.page !== earlier.page && one.doubt === earlier.doubt));
  return all.filter((one, index) => !all.slice(0, index).some((earlier) => repeats(one, earlier)));
}

/** What was not checked. A tool that one page left out and another page covered is dropped. */
function gapsOf(site: Evidence[]): Unsettled[] {
  const isCovered = ({ rule, tool }: Unsettled, { calls, forbidden }: Evidence) =>
    rule === null
      ? calls.some((call) => call.tool === tool && failureOf(call) === null)
      : forbidden.some(({ call }) => call.tool === tool);
  const gaps = site.flatMap((page) =>
    page.gaps.filter((gap) => !site.some((other) => other !== page && isCovered(gap, other))),
  );
  return uniqueBy(gaps, ({ rule, tool }) => `${rule} ${tool}`);
}

async function judge(prober: Prober, rules: AnyRule[], { rules: grades = {}, progress }: AuditOptions) {
  const findings: Finding[] = [];
  const undecided: Unsettled[] = [];
  const unchecked = gapsOf(prober.evidence);
  for (const rule of rules) {
    const { id, fix, example } = rule;
    const lack = WHY_NEED_UNMET[rule.needs](prober.evidence);
    if (lack) unchecked.push({ rule: id, tool: null, message: lack });
    if ('probe' in rule && lack) continue;
    if ('probe' in rule) progress?.(`Testing the rule ${id}`);
    const { opened } = prober;
    const observations = await observationsOf(rule, prober);
    const testedNothing =
      prober.opened === opened && observations.every(({ tool, doubt }) => tool && doubt === 'unchecked');
    if ('probe' in rule && !rule.sharesPages && testedNothing)
      unchecked.push({ rule: id, tool: null, message: 'no tool is of the kind that this rule tests' });
    for (const { doubt, tool, message, input, page, scenario } of observations) {
      // A grade that the user set holds for guesses too.
      const severity = doubt && !grades[id] ? 'warning' : rule.severity;
      if (doubt === 'undecided') undecided.push({ rule: id, tool, message });
      else if (doubt === 'unchecked') unchecked.push({ rule: id, tool, message });
      else
        findings.push(
          merged(
            { rule: id, severity, tool, message, fix },
            { example, input, page: page || undefined, scenario },
          ),
        );
    }
  }
  const errors = findings.filter(({ severity }) => severity === 'error');
  return { findings: [...errors, ...findings.filter((one) => !errors.includes(one))], undecided, unchecked };
}

/** Applies the rules to a page. It throws rather than pass having checked nothing. */
export async function audit(visit: PageOpener, options: AuditOptions): Promise<Audit> {
  const { rules: grades = {}, extraRules = [], failOn = 'error', pages = 1 } = options;
  const rules = rulesOn([...RULES, ...extraRules], grades);
  if (rules.length === 0) throw new HarnessError('Every audit rule is turned off.');
  const { evidence, links } = await gather(visit, options, new Set(rules.map(({ needs }) => needs)));
  let calls = evidence.reduce((sum, page) => sum + page.calls.length + page.forbidden.length, 0);
  const prober = new Prober(
    visit,
    evidence,
    { ...options, onCall: () => calls++ },
    rules.map(({ id }) => id),
  );
  const { findings, undecided, unchecked } = await judge(prober, rules, options);
  const tools = new Map(
    evidence.flatMap((page) => page.tools).map((tool) => [`${tool.name} ${frameNameOf(tool)}`, tool]),
  );
  const worked = evidence.flatMap((page) => page.calls).filter((call) => failureOf(call) === null);

  const hasError = findings.some(({ severity }) => severity === 'error');
  if (!hasError) requireSomethingChecked(evidence, rules, findings);
  return {
    ok: failOn === 'error' ? !hasError : findings.length === 0,
    findings,
    undecided,
    unchecked,
    rules: rules.map(({ id }) => id),
    tools: [...tools.values()].map((tool) => ({
      name: tool.name,
      tokens: tokenCostOf([tool]),
      calls: worked.filter((call) => call.tool === tool.name).length,
    })),
    calls,
    ...(pages > 1 && { pages: evidence.map(({ page }) => page.path), ...links }),
  };
}

function requireSomethingChecked(site: Evidence[], rules: AnyRule[], findings: Finding[]): void {
  const { url, whyNoTools } = (site[0] as Evidence).today;
  const warnings = findings.map(({ rule, message }) => `\n${rule}: ${message}`).join('');
  if (WHY_NEED_UNMET.tools(site))
    throw new HarnessError(`No tools to audit at ${url}. ${whyNoTools}${warnings}`);
  const lacks = rules.map(({ needs }) => WHY_NEED_UNMET[needs](site));
  if (lacks.every(Boolean))
    throw new HarnessError(
      `The rules that are on have nothing to check: ${unique(lacks).join(', and ')}. A higher --allow may help.`,
    );
}
