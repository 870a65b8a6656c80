import type { Json } from '../util/json.js';
import type { Source } from './tool.js';

/** One labelled line or block of evidence, such as "Before" or "Fix". */
export interface Detail {
  label: string;
  text: string;
}

/** A rectangle of the viewport, in CSS pixels. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Picture extends Pick<Region, 'width' | 'height'> {
  /** A `data:image/...` URL. */
  url: string;
  outlines: Region[];
}

/** One build's page around a call. */
export interface CallPictures {
  before?: Picture;
  after?: Picture;
}

/** A change, a finding or a scenario's failure, ready to print. */
export interface Entry {
  /** How it counts: `fail` turns the build red. */
  level: 'fail' | 'warn' | 'info';
  /** The word shown for it, such as `breaking`, `error` or `failed`. */
  label: string;
  /** A change's kind or a rule's id. */
  id: string | null;
  /** The tool or scenario that it is about. */
  subject: string | null;
  /** Who the visitor was, when the run has named profiles. */
  profile?: string;
  /** It is about the whole site, and is listed under the case that first showed it. */
  isGeneral?: boolean;
  message: string;
  source?: Source;
  details: Detail[];
  /** Kept whole, so that secrets are taken out before a format cuts them down to the part that differs. */
  values?: { before?: Json; after?: Json };
  /** Rows of two cells, shown side by side under their two headings. */
  sideBySide?: { headings: [string, string]; rows: [string, string][] };
  /** A shell command that reproduces it. */
  reproduce?: string;
  /** The id that `accept` takes. */
  changeId?: string;
  /** A shell command that takes it into the baseline. */
  accept?: string;
  /** Only the HTML report shows them. */
  pictures?: { old?: CallPictures; new: CallPictures };
}

/** One thing that was checked, such as a journey, a scenario or a rule. A JUnit test case. */
export interface Case {
  name: string;
  /** Tells apart two cases of the same name, such as by their files. */
  origin?: string;
  status: 'passed' | 'failed' | 'skipped';
  /** Why it was skipped, or a figure such as a pass rate. */
  note?: string;
  durationMs?: number;
  entries: Entry[];
}

/** A table whose first row and first column are headings. A cell may have several lines. */
export interface Grid {
  title: string;
  rows: string[][];
}

/** What every report format is drawn from. Text from pages, models and users is not yet escaped. */
export interface Report {
  /** Such as "check https://example.com". */
  title: string;
  /** Such as "Chromium 156.0, native WebMCP". */
  environment: string;
  ok: boolean;
  /** One sentence, such as "2 breaking changes in 5 journeys". */
  summary: string;
  cases: Case[];
  grid?: Grid;
  /** Warnings about the run itself: what was left out, skipped or dropped. */
  notes: string[];
}
