import type { Page } from 'playwright';
import { RequestFilters } from '../../../browser/request-filter.js';
import { ConditionedNetwork } from '../../../driver/conditions.js';
import { failureOf } from '../../../driver/errors.js';
import { type Call, contextOf } from '../../../records/call.js';
import { finishAll } from '../../../session/write-queue.js';
import { groupBy } from '../../../util/lists.js';
import { aboutSubject, describeAnswer, signalsFailure } from '../../answers.js';
import type { AuditedPage } from '../../evidence.js';
import { withoutIds } from '../../look.js';
import type { Prober } from '../../prober.js';
import { NEEDS_RESET, type Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isWriter, withoutLinks } from '../../trial-page.js';
const DELAY_MS = 1000;

interface Answers {
  early: Call | null;
  later: Call | null;
}

/** Calls each tool the moment it is registered, on a page whose requests are slowed, and again once the page is ready. */
function callEarly(prober: Prober, page: AuditedPage, subjects: Subject[]): Promise<Answers[]> {
  let lift = () => {};
  const prepare = async (blank: Page) => {
    lift = await new ConditionedNetwork(new RequestFilters(blank)).impose({
      delay: DELAY_MS,
      requests: ({ isNavigation }) => !isNavigation,
    });
  };
  const work = async (trial: TrialPage) => {
    const wait = trial.webmcp.timeout;
    const early = await finishAll(subjects.map((subject) => trial.call(withoutLinks(subject), { wait })));
    lift();
    const answers: Answers[] = [];
    for (const [index, subject] of subjects.entries())
      answers.push({ early: early[index] ?? null, later: await trial.call(withoutLinks(subject)) });
    return answers;
  };
  return prober.open(page, work, { prepare });
}

/** What to compare of two answers. A second write never answers as the first did, so only whether it failed counts. */
function readingsOf(subject: Subject): ((call: Call) => unknown)[] {
  const fails = (call: Call) => signalsFailure(call, subject.call);
  const said = ({ raw, error }: Call) => raw ?? error?.message ?? '';
  return isWriter(subject) ? [fails] : [fails, said, (call) => withoutIds(said(call))];
}

/** The early answer must come twice, and a first call on a ready page must answer as the later one did. */
async function confirm(
  prober: Prober,
  subject: Subject,
  { early, later }: Answers,
): Promise<Observation | undefined> {
  if (!early) return aboutSubject(subject, 'it could not be called first on a fresh page', 'unchecked');
  if (!later || early.outcome === 'timed-out') return undefined;
  const differing = readingsOf(subject).filter((read) => read(early) !== read(later));
  if (differing.length === 0) return undefined;
  const ready = await prober.open(subject.page, (trial) => trial.call(withoutLinks(subject)));
  const steady = differing.filter(
    (read) => ready && failureOf(ready) === null && read(ready) === read(later),
  );
  if (!ready || steady.length === 0) return undefined;
  const [{ early: again } = { early: null }] = await callEarly(prober, subject.page, [subject]);
  if (!again || !steady.some((read) => read(again) === read(early))) return undefined;
  return aboutSubject(
    subject,
    `Called the moment it was registered, with the page's requests slowed by ${DELAY_MS} ms, it ${describeAnswer(again)}. Once the page was ready it ${describeAnswer(ready)}.`,
  );
}

/** The subject on a page that offers its tool as it loads, if it can be called there beside others. */
function callableAtLoad(prober: Prober, subject: Subject): Subject | undefined {
  const { call, step } = subject;
  const { name, kind, consequential } = contextOf(call).tool;
  if (kind !== 'script' || consequential || call.navigation || step.click) return undefined;
  const page = [subject.page, ...prober.evidence.map((one) => one.page)].find(
    (one) => one.entry.steps.length === 0 && prober.toolsOn(one).some((tool) => tool.name === name),
  );
  return page && { ...subject, page };
}

export const notReady: ProbeRule = {
  id: 'not-ready',
  severity: 'warning',
  needs: 'calls',
  finds:
    "A script tool that fails, or answers otherwise than it does later, when it is called the moment it is registered. The page's requests are slowed by a second. Consequential tools and tools that navigate are left out.",
  fix: 'Have `execute` await what the page is still loading, or register the tool after that.',
  example: `const loading = fetch('/api/products').then((response) => response.json());
async function execute({ query }) {
  const products = await loading;`,
  async *probe(prober) {
    const fit = prober.subjects.flatMap((subject) => callableAtLoad(prober, subject) ?? []);
    const spared = fit.filter((subject) => isWriter(subject) && !prober.mayWrite);
    for (const subject of spared) yield aboutSubject(subject, NEEDS_RESET, 'unchecked');
    // Writes get a page of their own, as they would change what the reads answer.
    const groups = groupBy(
      fit.filter((subject) => !spared.includes(subject)),
      (subject) => `${subject.page.path} ${isWriter(subject)}`,
    );
    for (const subjects of groups.values()) {
      const answers = await callEarly(prober, (subjects[0] as Subject).page, subjects);
      for (const [index, subject] of subjects.entries()) {
        const observation = await confirm(prober, subject, answers[index] as Answers);
        if (observation) yield observation;
      }
    }
  },
};
