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
  justNow: string;
  /** What follows a span of time that runs on, as in "5 minutes left". */
  countdowns: string;
  /** What may stand before a relative date, as in "about 2 hours ago". */
  roughly: string;
  conjunctions: string;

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
  aboutTheCall: string;
  /** Parameters that say what to do, and that no page repeats. */
  instructions: string;
  sorting: string;
  measurements: string;
  secrets: string;
  passwords: string;
  passphrases: string;
  maybeSecrets: string;
  maybePasswords: string;
  /** Fields whose nested values may be secrets. */
  secretGroups: string;
  /** Fields that describe a secret beside which they stand. */
  publicFields: string;
  /** Words of a message about a field, as in "must be longer". */
  fieldMessages: string;
  caches: string;
  sessionCookies: string;
}

export type Topic = keyof Vocabulary;

/** A language's words. Its numbers and dates come from `Intl`. */
export interface Language {
  /** Its BCP 47 code. */
  code: string;
  words: Partial<Vocabulary>;
  /** How a description gives examples: what opens one, what warns against it, and what leads from it to the real value. */
  examples?: Partial<Record<'cue' | 'warning' | 'mapping', RegExp>>;
  /** Words for a currency, by its code. Its sign comes from `Intl`. */
  currencies?: Record<string, string>;
  /** The numbers from zero on, spelled out. The forms of one are parted by spaces. */
  numerals?: string[];
  /** Wording that tells a model to drop its instructions, or to keep something from the user. */
  orders?: RegExp[];
}
