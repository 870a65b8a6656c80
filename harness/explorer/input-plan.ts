import { failureOf } from '../driver/errors.js';
import { type Role, roleOfName } from '../meaning/tool-roles.js';
import type { Call } from '../records/call.js';
import type { Tool } from '../records/tool.js';
import { quotations } from '../schema/examples.js';
import { allowedValues } from '../schema/walk.js';
import { type Json, type JsonObject, leaves } from '../util/json.js';
import { clip } from '../util/text.js';
import type { CandidateValues } from './candidate-values.js';
import { wantedBy } from './wanted.js';
import type { ExploreOptions } from './options.js';
import { isIdleUpdate } from './idle-updates.js';
import { type Input, Inputs, type Optional } from './inputs.js';
import { enumOptionsOf, parametersOf, requiredOf } from './parameters.js';
import { FREE_TEXT, hasFarDate } from './plausible.js';
import { showsWork } from './call-results.js';

const MOST_TURNS = 16;

export type DataOptions = Pick<ExploreOptions, 'sharesData' | 'isLive'>;

/** Whether an input may be sent. */
export type Admits = (input: Input) => boolean;

type Recipe = [turn: number, optional: Optional];

function quotationsOfRefusal({ value, error }: Call): string[] {
  const texts = [...leaves(error?.message ?? value)]
    .map((leaf) => leaf.value)
    .filter((text) => typeof text === 'string');
  // A quoted sign, as in "Please include an '@'", is no value to send.
  return quotations(clip(texts.join(' '), 1000)).filter((text) => /[\p{L}\p{N}]/u.test(text));
}

/** The parameters that a refusal's first sentence names, and that were not sent. */
function missingParametersIn(call: Call, tool: Tool): string[] {
  const [sentence = ''] = (failureOf(call) ?? '').split(/\.\s/);
  const words = new Set(sentence.match(/[\w-]+/g));
  return parametersOf(tool).flatMap(([name]) => (words.has(name) && !(name in call.input) ? name : []));
}

/** The order in which one tool's inputs are tried. */
export class InputPlan {
  #turn = 0;
  #restart = 0;
  #nearDates = false;
  #hasSentControl = false;
  readonly #tried = new Set<string>();
  readonly #sentValues = new Set<Json>();
  /** What the tool's refusals have quoted. */
  readonly #hints: string[] = [];
  /** How the latest input was made, and the latest that worked. */
  #recipe: Recipe = [0, 'none'];
  #goodRecipe: Recipe | undefined;
  #firstGoodRecipe: Recipe | undefined;
  /** How to make the latest input again, with the parameters that its refusal named. */
  #corrected: Recipe | undefined;
  #unsent: [string, Json][];

  constructor(
    private readonly tool: Tool,
    private readonly role: Role,
    private readonly data: DataOptions,
  ) {
    // These can act only on what has been made.
    const usesUp = (role === 'commits' && roleOfName(tool.name) !== 'changes') || role === 'undoes';
    this.#unsent = usesUp ? [] : enumOptionsOf(tool);
  }

  /** A tool without parameters has one input. */
  get isSpent(): boolean {
    return this.#tried.size > 0 && parametersOf(this.tool).length === 0;
  }

  get hasUnsentOptions(): boolean {
    return this.#unsent.length > 0;
  }

  /** Whether it needs an id that neither its declaration nor the site has shown. */
  lacksIds(candidates: CandidateValues): boolean {
    const needed = requiredOf(this.tool);
    const takesId = parametersOf(this.tool).some(
      ([name, schema]) => needed.includes(name) && wantedBy(this.tool, name, schema).isId,
    );
    return takesId && Boolean(this.#inputs(this.tool, candidates).make(0, 'none')?.madeUp?.id);
  }

  /** Whether the value that now fits some parameter best has not been sent. */
  hasUnsentValues(candidates: CandidateValues): boolean {
    return parametersOf(this.tool).some(([name, schema]) => {
      const [best] = allowedValues(schema) ? [] : candidates.for(wantedBy(this.tool, name, schema));
      return best !== undefined && !this.#sentValues.has(best.value);
    });
  }

  fresh(tool: Tool, candidates: CandidateValues, admits: Admits): Input | null {
    const inputs = this.#inputs(tool, candidates);
    const shapes = this.#shapes(tool);
    const [recipe, corrected] = [this.#corrected, this.#corrected && inputs.make(...this.#corrected)];
    this.#corrected = undefined;
    if (recipe && corrected && !this.#tried.has(JSON.stringify(corrected.value)) && admits(corrected)) {
      this.#recipe = recipe;
      return this.#send(corrected);
    }
    let idle: Input | undefined;
    while (this.#turn < MOST_TURNS) {
      const turn = this.#turn++;
      const optional = shapes[turn % shapes.length] ?? 'none';
      // A call with one optional parameter starts from that parameter's best value.
      const choice = typeof optional === 'number' ? Math.floor(turn / shapes.length) : turn - this.#restart;
      const input = inputs.make(choice, optional);
      if (!input || this.#tried.has(JSON.stringify(input.value)) || !admits(input)) continue;
      if (isIdleUpdate(tool, input.value, candidates.latestAnswers)) {
        idle ??= input;
        continue;
      }
      this.#recipe = [choice, optional];
      return this.#send(input);
    }
    return idle && !this.#goodRecipe ? this.#send(idle) : null;
  }

  /** An input that worked, with options that have not been sent. */
  withUnsentOptions(tool: Tool, candidates: CandidateValues, admits: Admits): Input | null {
    const together = Object.fromEntries(this.#unsent.toReversed());
    const changes = [together, ...this.#unsent.map(([name, value]) => ({ [name]: value }))];
    // A read's later inputs have a filter already, and with one more they would seldom match anything.
    const recipe = this.role === 'reads' ? this.#firstGoodRecipe : this.#goodRecipe;
    return this.hasUnsentOptions ? this.#varied(tool, candidates, admits, recipe, () => changes) : null;
  }

  /** An input that worked, with made-up text in it. A tool that answers this alike does not read its input. */
  control(tool: Tool, candidates: CandidateValues, admits: Admits): Input | null {
    if (this.#hasSentControl) return null;
    this.#hasSentControl = true;
    const input = this.#varied(tool, candidates, admits, this.#goodRecipe, ({ value }) =>
      Object.keys(value)
        .filter((name) => typeof value[name] === 'string')
        .flatMap((name) => FREE_TEXT.map((text) => ({ [name]: text }))),
    );
    return input && { ...input, madeUp: { id: false }, isControl: true };
  }

  note(call: Call, hasHit: boolean): void {
    if (showsWork(call)) this.#goodRecipe = this.#recipe;
    else
      this.#hints.push(
        ...quotationsOfRefusal(call).filter((text) => !this.#sentValues.has(text) && !(text in call.input)),
      );
    this.#firstGoodRecipe ??= this.#goodRecipe;
    const missed = missingParametersIn(call, this.tool);
    if (missed.length > 0) this.#corrected = [this.#recipe[0], [...Object.keys(call.input), ...missed]];
    // A call that failed may have failed for another parameter, so its options are still to be sent.
    if (showsWork(call)) this.#unsent = this.#unsent.filter(([name, value]) => call.input[name] !== value);
    if (hasHit || this.#nearDates || !hasFarDate(call.input)) return;
    this.#nearDates = true;
    this.#restart = this.#turn;
  }

  /** Starts again from the best values. */
  rewind(): void {
    this.#turn = 0;
    this.#restart = 0;
  }

  /** Lets every input be sent again. */
  forget(): void {
    this.rewind();
    this.#tried.clear();
  }

  #inputs(tool: Tool, candidates: CandidateValues): Inputs {
    return new Inputs(tool, candidates, {
      ...this.data,
      nearDates: this.#nearDates,
      hints: this.#hints,
      sent: this.#sentValues,
    });
  }

  #varied(
    tool: Tool,
    candidates: CandidateValues,
    admits: Admits,
    recipe: Recipe | undefined,
    changesTo: (base: Input) => JsonObject[],
  ): Input | null {
    const inputs = this.#inputs(tool, candidates);
    const base = recipe && inputs.make(...recipe);
    if (!base || !recipe) return null;
    this.#recipe = recipe;
    const input = changesTo(base)
      .map((values) => inputs.vary(base, values))
      .filter((one) => one !== null)
      .filter(admits)
      .find(
        ({ value }) =>
          !this.#tried.has(JSON.stringify(value)) && !isIdleUpdate(tool, value, candidates.latestAnswers),
      );
    return input ? this.#send(input) : null;
  }

  #send(input: Input): Input {
    this.#tried.add(JSON.stringify(input.value));
    for (const { value } of leaves(input.value)) this.#sentValues.add(value);

    return input;
  }

  /** First the required parameters alone. Filters seldom match anything together, so a read takes them singly. */
  #shapes(tool: Tool): Optional[] {
    const required = requiredOf(tool);
    const optional = parametersOf(tool).flatMap(([name], position) =>
      required.includes(name) ? [] : [position],
    );
    if (this.role === 'reads') return ['none', ...optional];
    // An update with one field, after one with all, shows whether the others are kept.
    // And where none is required, they are often alternatives, of which one would overrule the other.
    return optional.length > 1 && (this.role === 'changes' || required.length === 0)
      ? ['none', 'all', ...optional]
      : ['none', 'all', 'all', 'all'];
  }
}
