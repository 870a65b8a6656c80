import { showsWork } from '../explorer/call-results.js';
import { pageKindOf } from '../meaning/routes.js';
import type { Call } from '../records/call.js';
import type { RequestEffect } from '../records/effects.js';
import type { Tool } from '../records/tool.js';
import { groupBy } from '../util/lists.js';
import type { AuditedPage, Evidence, PassOptions, Sample, SampledJourney, PageOpener } from './evidence.js';
import { firstLookOf } from './gather.js';
import { openerFor } from './pages.js';
import { isWriter, type TrialBounds, TrialPage } from './trial-page.js';

/** A tool's best call, and what has to come before it on a fresh page. */
export interface Subject extends Sample {
  page: AuditedPage;
  route: SampledJourney['moves'];
}

export const NEEDS_RESET =
  'testing it would really write to this server. Audit a copy on localhost, or set "reset"';

/** Whether later calls may depend on the move. */
export function preparesOthers(move: SampledJourney['moves'][number]): boolean {
  return !move.call || move.enablesLaterSteps || isWriter(move);
}

/** The writes that a call sent over HTTP, and that the server took. */
export function acceptedWritesOf({ effects }: Call): RequestEffect[] {
  return (effects?.requests ?? []).filter(
    ({ writes, tracker, failure, method }) => writes && !tracker && !failure && method !== 'SOCKET',
  );
}

/** Such as `POST /orders/*`, which is the same on every visit. */
export function endpointOf({ method, url }: Pick<RequestEffect, 'method' | 'url'>): string {
  return `${method} ${pageKindOf(URL.parse(url)?.pathname ?? url)}`;
}

function subjectsOf(journeys: SampledJourney[]): Subject[] {
  const all = journeys.flatMap(({ page, moves }) =>
    moves.flatMap((move, index) =>
      move.call ? [{ ...move, page, route: moves.slice(0, index).filter(preparesOthers) }] : [],
    ),
  );
  const worth = ({ call }: Sample) => Number(showsWork(call)) + 2 * Number(acceptedWritesOf(call).length > 0);
  return [...groupBy(all, ({ call }) => call.tool).values()].map((alike) =>
    alike.reduce((best, other) => (worth(other) > worth(best) ? other : best)),
  );
}

export interface ProbeOptions extends TrialBounds {
  /** The profile that the audit runs as, and the config's others. */
  profile?: string;
  otherProfiles?: string[];
  /** The harness serves the target, and knows no router's paths. */
  isFolder?: boolean;
}

interface OpenOptions extends Pick<PassOptions, 'effects' | 'prepare' | 'profile'> {
  /** It continues the previous visit, so the server is not reset. */
  skipsReset?: boolean;
  /** A later visit undoes its calls. */
  skipsCleanUp?: boolean;
}

/** What a probe works with: the calls that worked, and fresh pages to make them on again. */
export class Prober {
  readonly journeys: SampledJourney[];
  /** One for each tool that worked. */
  readonly subjects: Subject[];
  /** The site is on loopback, or has a reset. */
  readonly mayWrite: boolean;
  /** How many pages it has opened. */
  opened = 0;

  constructor(
    private readonly site: PageOpener,
    readonly evidence: Evidence[],
    readonly bounds: ProbeOptions,
    /** The ids of the rules that are on. */
    readonly rules: string[],
  ) {
    this.journeys = evidence.flatMap(({ journeys }) => journeys);
    this.subjects = subjectsOf(this.journeys);
    this.mayWrite = !bounds.writesArePermanent;
  }

  /** The tools that the page offers when it is opened. */
  toolsOn(page: AuditedPage): Tool[] {
    return this.evidence.filter((one) => one.page === page).flatMap((one) => firstLookOf(one).tools);
  }

  /** Whether the page's tools are called through the older API. */
  isLegacy(page: AuditedPage): boolean {
    return this.evidence.some((one) => one.page === page && one.olderOnly.length > 0);
  }

  open<Result>(
    page: AuditedPage,
    work: (trial: TrialPage) => Promise<Result>,
    { skipsReset, skipsCleanUp, ...options }: OpenOptions = {},
  ): Promise<Result> {
    const usual = this.bounds.allow === 'read' ? 'reads' : 'writes';
    const intent = skipsReset ? 'looks' : usual;
    this.opened++;
    return openerFor(page, this.site)({ ...options, legacy: this.isLegacy(page), intent }, ({ webmcp }) => {
      const trial = new TrialPage(webmcp, this.bounds);
      return work(trial).finally(() => (skipsCleanUp ? undefined : trial.cleanUp()));
    });
  }

  /** Opens a page in the state in which the subject worked. */
  reach<Result>(subject: Subject, work: (trial: TrialPage) => Promise<Result>): Promise<Result> {
    return this.open(
      subject.page,
      async (trial) => {
        await trial.replay(subject.route);
        return await work(trial);
      },
      { effects: true },
    );
  }
}
