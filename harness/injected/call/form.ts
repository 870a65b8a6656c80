import type { Runtime } from '../../records/tool.js';
import { spy } from '../patch.js';
import { type Ending, type InvocationRequest, SHORT_TIMERS_MS } from '../protocol.js';
import { declareAnew, formAttribute, submitButtons } from '../runtime/forms.js';
import { canBeClicked } from '../sight/reach.js';
import { isPerceivable } from '../sight/visibility.js';
import { describeError } from '../work/errors.js';
import { nextTurn } from '../work/owner.js';
import { type Run, serialize } from './run.js';

/** What the page did with the submission of the call that a form is answering. */
interface Submission {
  run: Run;
  event?: Event;
  answered?: boolean;
  sentByScript?: boolean;
  /** The form was reset, or a field of it failed the browser's checks. Chromium 158 says neither in its error. */
  interruption?: 'reset' | 'invalid';
}

const submissions = new WeakMap<EventTarget, Submission>();

export function observeForms(): void {
  spy(SubmitEvent.prototype, 'respondWith', ([answer], event) => {
    const submission = event.target && submissions.get(event.target);
    if (!submission) return;
    submission.answered = true;
    Promise.resolve(answer)
      .then((value) => submission.run.end({ outcome: 'ok', raw: serialize(value) }))
      .catch((error: unknown) => submission.run.fail(error));
  });
  spy(HTMLFormElement.prototype, 'submit', (_, form) => {
    const submission = submissions.get(form);
    if (submission) submission.sentByScript = true;
  });
}

/** Whether the form is on its way to another document, without an answer of its own. */
export function answersByLanding(form: HTMLFormElement): boolean {
  const { event, answered, sentByScript } = submissions.get(form) ?? {};
  return !answered && (sentByScript === true || event?.defaultPrevented === false);
}

export function endingByLanding(form: HTMLFormElement): Ending {
  const { submitter } = (submissions.get(form)?.event ?? {}) as Partial<SubmitEvent>;
  const target = submitter?.getAttribute('formtarget') ?? formAttribute(form, 'target') ?? undefined;
  return { outcome: 'ok', answersByLanding: true, target };
}

function explainFailure(
  { run, event, answered, interruption }: Submission,
  form: HTMLFormElement,
  error: unknown,
): void {
  const { message } = describeError(error);
  // A form may remove itself as it answers, which the browser takes for a cancellation.
  if (answered) return;
  if (event) {
    // A handler that threw is the cause, and the missing answer only its result.
    return run.fail(
      run.task.errors[0] ??
        'The form called preventDefault() without respondWith(), so an agent gets an error.',
    );
  }
  if (interruption === 'reset' || /cancel|abort|unregistered/i.test(message) || !form.isConnected)
    return run.fail(message, 'cancelled');
  run.fail(
    message.replace(/\.\. $/, '.'),
    interruption === 'invalid' || /validation|parameter|argument|invalid value/i.test(message)
      ? 'invalid-input'
      : 'threw',
  );
}

async function execute(submission: Submission, form: HTMLFormElement, input: object): Promise<void> {
  let failure: unknown;
  await submission.run.execute(input).catch((error: unknown) => {
    failure = error;
  });
  // After a real click the polyfill settles before the page's own listener has run.
  await nextTurn();
  if (submissions.get(form) !== submission)
    submission.run.fail('A later call took the form over.', 'cancelled');
  else if (answersByLanding(form)) submission.run.end(endingByLanding(form));
  else explainFailure(submission, form, failure ?? 'The form was cancelled.');
}

async function actAsPerson(
  submission: Submission,
  form: HTMLFormElement,
  person: InvocationRequest['person'],
  runtime: Runtime,
) {
  const { run } = submission;
  await nextTurn();
  // The page may open the form, or submit it, in answer to `toolactivated`.
  run.task.answered = true;
  await run.task.progress.until(
    () => run.task.isIdle(SHORT_TIMERS_MS) || Boolean(run.ending),
    2 * SHORT_TIMERS_MS,
  );
  // Chrome also fires `toolactivated` for input that it is about to refuse.
  const filled = runtime === 'polyfill' || Element.prototype.matches.call(form, ':tool-form-active');
  if (!filled || run.ending || submission.event || person === 'comes') return;
  if (person === 'absent') return run.end({ outcome: 'awaiting-submit' });

  const button = submitButtons(form).find((one) => !one.matches(':disabled') && isPerceivable(one));
  if (!button)
    return run.fail(
      'The form has no visible, enabled submit button for a person to press.',
      'awaiting-submit',
    );
  if (!canBeClicked(button))
    return run.fail(
      "Something lies over the form's submit button, so a person cannot press it.",
      'awaiting-submit',
    );
  run.task.answered = false;
  run.resume();
  button.click();
}

/** Chromium 150, known by its schemas in text, hangs when unanswered calls pile up on a form. Declaring it anew drops them. */
function clearsOldCall({ entry }: Run, form: HTMLFormElement): boolean {
  const earlier = submissions.get(form);
  if (!earlier || earlier.event || typeof entry.handle.inputSchema !== 'string') return false;
  submissions.delete(form);
  declareAnew(form, entry.tool.name);
  return true;
}

export function startForm(
  run: Run,
  form: HTMLFormElement,
  { name, input, person }: InvocationRequest,
  runtime: Runtime,
): void {
  if (clearsOldCall(run, form)) return run.end('stale');
  const submission: Submission = { run };
  submissions.set(form, submission);
  const listening = new AbortController();
  const { signal } = listening;
  const onSubmit = (event: Event) => {
    if (event.target === form) submission.event = event;
  };
  form.getRootNode().addEventListener('submit', onSubmit, { capture: true, signal });

  for (const interruption of ['reset', 'invalid'] as const)
    form.addEventListener(interruption, () => Object.assign(submission, { interruption }), {
      capture: true,
      signal,
    });
  if (formAttribute(form, 'toolautosubmit') === null) {
    const onActivated = (event: Event) => {
      if (Reflect.get(event, 'toolName') === name) void actAsPerson(submission, form, person, runtime);
    };
    run.entry.context.addEventListener('toolactivated', onActivated, { signal });
  }
  void run.task.progress.until(() => run.ending !== undefined).then(() => listening.abort());
  void execute(submission, form, input);
}
