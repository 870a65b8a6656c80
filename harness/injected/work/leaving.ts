import { spy, wrap } from '../patch.js';
import { formAttribute, methodOf } from '../runtime/forms.js';
import { currentTask, enter, suspend } from './owner.js';
import { describeRequest } from './sent.js';
import type { Task } from './task.js';
import { holdsBack } from './write-guard.js';

/** How long a navigation that was asked for may take to begin. Some never do, such as `back()` on a first page. */
const BEGIN_MS = 1000;

const leavers = new WeakSet<Task>();
const expecting = new Set<() => void>();

export function isLeaving(task: Task): boolean {
  return leavers.has(task);
}

/** Forms and history navigate in a later turn, when the call would otherwise look settled. */
function expectNavigation(): void {
  const resume = suspend();
  const done = () => {
    if (expecting.delete(done)) resume();
  };
  expecting.add(done);
  setTimeout(done, BEGIN_MS);
}

function staysHere(form: HTMLFormElement): boolean {
  const attribute = (name: string) => formAttribute(form, name)?.toLowerCase();
  return attribute('method') !== 'dialog' && ['_self', '', undefined].includes(attribute('target'));
}

function begun(): void {
  for (const done of expecting) done();
}

function isHeldBack(form: HTMLFormElement, submitter?: HTMLElement | null): boolean {
  const action = Reflect.get(HTMLFormElement.prototype, 'action', form) as string;
  return (
    methodOf(form, submitter) === 'POST' && holdsBack(describeRequest('POST', action, new FormData(form)))
  );
}

export function trackNavigation(): void {
  addEventListener('beforeunload', () => {
    begun();
    const task = currentTask();
    leavers.add(task);
    enter({ task, spentMs: 0 });
  });
  addEventListener('popstate', begun);
  window.navigation?.addEventListener('navigate', ({ downloadRequest }) => {
    if (typeof downloadRequest === 'string') currentTask().downloads++;
  });
  addEventListener(
    'submit',
    (event) => {
      const resume = suspend();
      // Only after every listener has run is it known whether one took the submission over.
      setTimeout(() => {
        resume();
        const goes = event.isTrusted && !event.defaultPrevented && staysHere(event.target as HTMLFormElement);
        if (goes && !isLeaving(currentTask())) expectNavigation();
      });
    },
    true,
  );
  addEventListener('submit', (event) => {
    if (
      currentTask().blocksWrites &&
      !event.defaultPrevented &&
      isHeldBack(event.target as HTMLFormElement, event.submitter)
    )
      event.preventDefault();
  });
  wrap(HTMLFormElement.prototype, 'submit', (proceed, _, form) => {
    if (currentTask().blocksWrites && isHeldBack(form)) return;
    proceed();
    if (staysHere(form)) expectNavigation();
  });
  for (const move of ['back', 'forward', 'go']) spy(History.prototype, move, expectNavigation);
}
