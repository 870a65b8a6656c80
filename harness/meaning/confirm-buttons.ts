import { roleOfName } from './tool-roles.js';
import { says } from './lexicon.js';

// Which button of a confirmation agrees, and which declines?

/** As the name of a button, these stand for the one that agrees and the one that declines. */
export const ANY_AGREEING = '*';
export const ANY_DECLINING = '!*';

/** Whether the button has words. A close button such as "×" does not count as a choice. */
export const isWorded = ({ name }: { name: string }) => /\p{L}{2}|\p{Lo}/u.test(name);

/** Of the buttons of a confirmation, the one that agrees. Undefined when that cannot be told. */
export function agreeingButton<Button extends { name: string; isDefault: boolean }>(
  buttons: Button[],
): Button | undefined {
  const only = (some: Button[]) => (some.length === 1 ? some[0] : undefined);
  const worded = buttons.filter(isWorded);
  // "Cancel order" agrees where "Keep it" is the other choice.
  const plainlyDeclining = worded.filter(({ name }) => says(name, 'declines', 'whole'));
  const declining = worded.filter(({ name }) => says(name, 'declines', 'start'));
  const others = worded.filter((button) => !declining.includes(button));
  const undoing = declining.filter(
    (one) => !plainlyDeclining.includes(one) && roleOfName(one.name) === 'undoes',
  );
  return (
    others.find(({ name }) => says(name, 'agrees', 'start')) ??
    (declining.length > 0 ? only(others) : undefined) ??
    (others.length === 0 && worded.length > 1 ? only(undoing) : undefined) ??
    only(others.filter(({ isDefault }) => isDefault))
  );
}

/** Likewise, the one that declines. "Cancel order" does not, where it is the one that agrees. */
export function decliningButton<Button extends { name: string; isDefault: boolean }>(
  buttons: Button[],
): Button | undefined {
  const agreeing = agreeingButton(buttons);
  return (
    agreeing && buttons.findLast((button) => button !== agreeing && says(button.name, 'declines', 'start'))
  );
}
