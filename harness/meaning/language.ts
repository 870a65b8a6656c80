import type { Sense } from './senses.js';

/** What a text can be about. Each list is parted by commas, and `*` stands for any letters, as in `fail*`. */
export interface Vocabulary {
  /** Words that carry no meaning of their own. They also tell which language a sentence is in. */
  fillers: string;
  negations: string;
  /** Words that bring bad news in a sentence. */
  setbacks: string;
  /** What a short notice of failure starts or ends with. */
  failureNotices: string;
  /** What a tool says of input that it will not take. */
  objections: string;
  nothingFound: string;
  errorPages: string;
  /** Words that only say that something worked. */
  acknowledgements: string;
  justNow: string;
  /** What follows a span of time that runs on, as in "5 minutes left". */
  countdowns: string;
  /** What may stand before a relative date, as in "about 2 hours ago". */
  roughly: string;
  /** Words that a value follows, so that a sentence which ends with one has lost it. */
  leadIns: string;
  /** The setbacks that are good news after a removal. */
  absences: string;
  conjunctions: string;
  /** What turns against the clause before it, as "but" does. */
  reservations: string;
  /** What a browser answers for a tool that returned nothing. */
  emptyResults: string;

  /** The names of buttons and links. */
  agrees: string;
  declines: string;
  signIn: string;
  signOut: string;

  /** The verbs in the names of tools, paths and links. */
  reads: string;
  makes: string;
  changes: string;
  undoes: string;
  commits: string;
  leaves: string;
  /** Those of `makes` and `changes` that say no more than that, so that one can stand for another. */
  plainVerbs: string;
  /** The verbs of what cannot be taken back: paying, sending and deleting. */
  irreversible: string;
  /** Those that are verbs only as a first word: `order_status` and `searchBooks` do nothing of the kind. */
  irreversibleFirst: string;

  /** What a description says around an example. */
  speech: string;
  partsOfValues: string;

  /** The names of fields, keys and paths. */
  ids: string;
  labels: string;
  searchFields: string;
  emailFields: string;
  phoneFields: string;
  urlFields: string;
  dateFields: string;
  timeFields: string;
  colourFields: string;
  postcodeFields: string;
  destinationFields: string;
  originFields: string;
  countryFields: string;
  streetFields: string;
  firstNameFields: string;
  lastNameFields: string;
  nameFields: string;
  proseFields: string;
  amountFields: string;
  positionFields: string;
  periodEnds: string;
  lowerBounds: string;
  upperBounds: string;
  messages: string;
  aboutTheCall: string;
  /** Parameters that say what to do, and that no page repeats. */
  instructions: string;
  sorting: string;
  measurements: string;
  operations: string;
  aboutTheClient: string;
  secrets: string;
  maybeSecrets: string;
  trackers: string;
  maybeTrackers: string;
  trackerFields: string;
  trackerKeys: string;
  caches: string;
  sessionCookies: string;
}

export type Topic = keyof Vocabulary;

/** A language's words. Its numbers and dates come from `Intl`. */
export interface Language {
  /** Its BCP 47 code. */
  code: string;
  words: Partial<Vocabulary>;
  /** A capital does not show that a word is a name. */
  capitalisesNouns?: boolean;
  /** Its words for the senses that all languages share, parted by spaces. A word may end in `*`. */
  senses?: Partial<Record<Sense, string>>;
  /** Further groups of words that mean the same. */
  synonyms?: string[];
  /** Units that follow a number. Each entry is a dimension, with a `|` between one unit's names and the next. */
  units?: string[];
  /** The endings that inflect a word and keep its meaning. */
  endings?: string;
  /** Matches words of grammar that are too many to list as fillers. */
  particles?: RegExp;
  /** How a description gives examples: what opens one, what warns against it, and what leads from it to the real value. */
  examples?: Partial<Record<'cue' | 'warning' | 'mapping', RegExp>>;
  /** Prefixes that turn a word into its opposite. */
  negatingPrefixes?: string[];
  /** Words for a currency, by its code. Its sign comes from `Intl`. */
  currencies?: Record<string, string>;
  /** The numbers from zero on, spelled out. The forms of one are parted by spaces. */
  numerals?: string[];
  /** Wording that tells a model to drop its instructions, or to keep something from the user. */
  orders?: RegExp[];
}
