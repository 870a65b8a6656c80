import { PROPERTIES } from '../../properties/index.js';
import { studyOf } from '../histories/study.js';
import type { Prober } from '../prober.js';
import type { ProbeRule } from '../rule.js';

type Described = Pick<ProbeRule, 'id' | 'finds' | 'fix'>;

/** An optimistic write is a design, and so only a warning. */
const WARNINGS = ['done-when-it-answers'];

function whyUnchecked(id: string, { bounds }: Prober): string {
  if (id === 'one-profiles-own' && !bounds.otherProfiles?.length) return 'it needs two profiles';
  return 'no call was of the kind that this rule checks';
}

function ruleOf({ id, finds, fix }: Described): ProbeRule {
  return {
    id,
    severity: WARNINGS.includes(id) ? 'warning' : 'error',
    needs: 'calls',
    finds,
    fix,
    sharesPages: true,
    async *probe(prober) {
      const { observations, judged } = await studyOf(prober);
      yield* observations.filter(({ rule }) => rule === id);
      if (!judged.has(id)) yield { tool: null, message: whyUnchecked(id, prober), doubt: 'unchecked' };
    },
  };
}

export const HISTORY_RULES: ProbeRule[] = [
  ...PROPERTIES.flatMap(({ id, holdsWhen, fix }) =>
    fix ? { id, finds: `A breach of this: ${holdsWhen}`, fix } : [],
  ),
  {
    id: 'stale-page',
    finds: 'A text that a tool saved, and that the page shows only after a reload.',
    fix: 'Update the page after the write, as its own button does. The person watches what the agent does.',
  },
  {
    id: 'unknown-id-accepted',
    finds:
      'A change to an id that no row has, which is answered as a success. For a removal it is a warning.',
    fix: 'Return an error that says there is no such row.',
  },
  {
    id: 'dead-link',
    finds: 'A link to the site in an answer, which gives HTTP 404 or 410. A server error is a warning.',
    fix: "Build the link with the router's own function.",
  },
  {
    id: 'broken-answer',
    finds:
      'An answer with `undefined`, `NaN`, `Invalid Date` or `[object Object]` in its text. Where someone may have written that, it is a warning.',
    fix: 'Give the missing value a default, or leave that part out.',
  },
].map(ruleOf);
