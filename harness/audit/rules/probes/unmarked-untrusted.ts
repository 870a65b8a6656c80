import { randomBytes } from 'node:crypto';
import { failureOf } from '../../../driver/errors.js';
import { escapeLinks } from '../../../journey/links.js';
import { roleOf } from '../../../meaning/tool-roles.js';
import { namesAnId } from '../../../meaning/ids.js';
import { type Call, contextOf } from '../../../records/call.js';
import { parametersIn } from '../../../schema/fields.js';
import { allowedValues } from '../../../schema/walk.js';
import { groupBy } from '../../../util/lists.js';
import { signalsFailure } from '../../answers.js';
import type { AuditedPage, Sample, SampledJourney } from '../../evidence.js';
import { NEEDS_RESET, type Subject } from '../../prober.js';
import type { ProbeRule } from '../../rule.js';
import type { Observation } from '../../finding.js';
import type { TrialPage } from '../../trial-page.js';
import { isMeantToWrite, isWriter, withoutLinks } from '../../trial-page.js';
/** A word that was written, and where. */
interface Marker {
  word: string;
  tool: string;
  parameter: string;
}

/** The parameters of a write that take any text. What a search is given is not written. */
function freeTextOf(sample: Sample): string[] {
  const { call, step } = sample;
  const { tool } = contextOf(call);
  if (!isMeantToWrite(sample) || ['leaves', 'undoes'].includes(roleOf(tool))) return [];
  return parametersIn(tool.inputSchema)
    .filter(({ schema }) => !allowedValues(schema) && !schema.format && !schema.pattern)
    .map(({ name }) => name)
    .filter(
      (name) =>
        typeof call.input[name] === 'string' && step.input[name] === call.input[name] && !namesAnId([name]),
    );
}

/** Letters alone, so that no site takes it for an id, and new each time, so that an earlier audit's does not count. */
function newWord(): string {
  return `audit${String.fromCharCode(...[...randomBytes(6)].map((byte) => 97 + (byte % 26)))}`;
}

class Search {
  readonly found = new Map<string, Observation>();
  readonly markers: Marker[] = [];

  constructor(private readonly trial: TrialPage) {}

  /** Plays the moves, with a marker in the free text of each write. */
  async play(page: AuditedPage, moves: SampledJourney['moves']): Promise<void> {
    for (const move of moves) {
      if (!move.call) await this.trial.replay([move]);
      // One that undoes might take the markers away before they are read.
      else if (roleOf(contextOf(move.call).tool) !== 'undoes')
        this.#read(page, (await this.#writeMarked(move)) ?? (await this.trial.call(move)));
    }
  }

  /** Tries all the parameters at once, and then each alone: a tool may take only some texts for one of them. */
  async #writeMarked(sample: Sample): Promise<Call | null> {
    const { step, call } = sample;
    const names = freeTextOf(sample);
    for (const some of [names, ...(names.length > 1 ? names.map((name) => [name]) : [])].filter(
      ({ length }) => length,
    )) {
      const markers = some.map((parameter) => ({ word: newWord(), tool: call.tool, parameter }));
      const marked = markers.map(
        ({ word, parameter }) => [parameter, `${call.input[parameter] as string} ${word}`] as const,
      );
      const made = await this.trial.call({
        ...sample,
        step: { ...step, input: { ...step.input, ...Object.fromEntries(marked) } },
      });
      if (!made || signalsFailure(made, call)) continue;
      this.markers.push(...markers);
      return made;
    }
    return null;
  }

  #read(page: AuditedPage, call: Call | null): void {
    if (
      !call ||
      failureOf(call) !== null ||
      contextOf(call).tool.untrustedContent ||
      this.found.has(call.tool)
    )
      return;
    const { tool, input, raw } = call;
    const holds = (text: string | null, { word }: Marker) => text?.toLowerCase().includes(word);
    const marker = this.markers.find(
      (one) => one.tool !== tool && holds(raw, one) && !holds(JSON.stringify(input), one),
    );
    if (!marker) return;
    this.found.set(tool, {
      tool,
      input,
      page: page.path,
      message: `The audit wrote a test word through ${marker.tool}, in ${marker.parameter}. This tool returned that word, and has no untrustedContentHint, so an agent takes such text for the site's own.`,
    });
  }
}

/** All in one visit, since a reset between two would wipe the markers. */
async function search(
  trial: TrialPage,
  journeys: SampledJourney[],
  readers: Subject[],
): Promise<Observation[]> {
  const start = trial.webmcp.page.url();
  const enter = async ({ entry }: AuditedPage) => {
    await trial.act({ goto: escapeLinks(entry.path || start) as string });
    await trial.replay(entry.steps.map((step) => ({ step })));
  };
  const searching = new Search(trial);
  for (const [index, { page, moves }] of journeys.entries()) {
    if (index > 0 || !page.isStart) await enter(page);
    await searching.play(page, moves);
  }
  if (searching.markers.length === 0) return [];
  const unnamed = () => readers.filter(({ call }) => !searching.found.has(call.tool));
  // A page that keeps the markers in its memory loses them when it is left, so it is read first.
  await searching.play((journeys.at(-1) as SampledJourney).page, unnamed().map(withoutLinks));
  for (const [page, subjects] of groupBy(unnamed(), (subject) => subject.page)) {
    await enter(page);
    await searching.play(page, subjects.map(withoutLinks));
  }
  return [...searching.found.values()];
}

export const unmarkedUntrusted: ProbeRule = {
  id: 'unmarked-untrusted',
  severity: 'warning',
  needs: 'writes',
  finds:
    'A tool without `untrustedContentHint` that returns text which was written through another tool. The audit adds a harmless word to the free text of each write, and looks for it in the answers that follow.',
  fix: 'Set `untrustedContentHint` on each tool that returns what users wrote.',
  example: 'annotations: { readOnlyHint: true, untrustedContentHint: true },',
  async *probe(prober) {
    const takesText = ({ moves }: SampledJourney) =>
      moves.some((move) => move.call && freeTextOf(move).length > 0);
    const journeys = prober.journeys.filter(takesText);
    const unmarked = prober.subjects.filter(({ call }) => !contextOf(call).tool.untrustedContent);
    const [start] = prober.evidence;
    if (!start || journeys.length === 0 || unmarked.length === 0) return;
    if (!prober.mayWrite) return yield { tool: null, message: NEEDS_RESET, doubt: 'unchecked' };
    const readers = unmarked.filter((subject) => !isWriter(subject));
    yield* await prober.open(start.page, (trial) => search(trial, journeys, readers));
  },
};
