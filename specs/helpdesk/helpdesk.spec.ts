import { check, record } from 'webmcp-harness';
import { helpdeskProject, onHelpdesk } from '../../fixtures-sites/helpdesk/project.js';
import { REDESIGNS } from '../../fixtures-sites/helpdesk/redesigns/index.js';
import { expect, test } from '../support/test.js';

// A build takes a while, so each of the two holds several redesigns. `npm run bench:helpdesk` tries all, one by one.
const BREAKS = {
  'settings gone after a reload': 'updateSettings',
  'push no longer drawn': 'postTeamNote',
  'confirmation skipped': 'deleteTicket',
  'search no longer navigates': 'searchTickets',
  'comment sent twice': 'addComment',
};
const HARMLESS = [
  'ticket table becomes cards',
  'new ticker and rotating tips',
  'new analytics',
  'longer debounce',
  'push replaced by polling',
  'settings actions become a route handler',
];

const editsOf = (names) => names.flatMap((wanted) => REDESIGNS.find(({ name }) => name === wanted).edits);

test('on the Next.js site, breaks are caught and harmless redesigns pass', async ({ folder }) => {
  test.setTimeout(1_200_000);
  const options = { ...helpdeskProject({ folder: folder.path, scenarios: true }), profile: 'admin' };
  const recorded = await onHelpdesk([], (url) => record(url, { ...options, explore: false, pages: 1 }));
  expect(recorded).toMatchObject({ uncalled: [], erratic: [], failing: [] });

  const [broken, harmless] = await Promise.all(
    [Object.keys(BREAKS), HARMLESS].map(async (names) => {
      const { changes, error } = await onHelpdesk(editsOf(names), (url) => check(url, options));
      expect(error).toBeUndefined();
      return changes.filter(({ severity }) => severity !== 'safe');
    }),
  );
  expect(harmless).toEqual([]);
  // The lost push also stills the count of open tickets, which other tools change.
  expect(broken.map(({ tool }) => tool)).toEqual(expect.arrayContaining(Object.values(BREAKS)));
});
