// A tool is offered in the wrong place, to the wrong person, or on other terms.
import { edit } from '../edit.js';

export default [
  {
    name: 'composer folded behind a button',
    label: 'breaking',
    why: 'addComment lives in the composer, so it is not registered until a person presses Reply.',
    edits: edit(
      'components/conversation.jsx',
      ['{ useOptimistic }', '{ useOptimistic, useState }'],
      ['const toast =', 'const [replying, setReplying] = useState(false);\n  const toast ='],
      [
        '<Composer onSend={send} />',
        '{replying ? <Composer onSend={send} /> : <button onClick={() => setReplying(true)}>Reply</button>}',
      ],
    ),
  },
  {
    name: 'writing tool outlives its route',
    label: 'breaking',
    why: 'updateTicket is never unregistered. On other pages it still changes the ticket that was left.',
    edits: [
      ...edit(
        'hooks/use-tool.js',
        ['(definition, handler)', '(definition, handler, { keepAlive = false } = {})'],
        ['return () => controller.abort();', 'if (!keepAlive) return () => controller.abort();'],
      ),
      ...edit('components/ticket-properties.jsx', [
        '(updateTicketTool, update)',
        '(updateTicketTool, update, { keepAlive: true })',
      ]),
    ],
  },
  {
    name: 'delete tool leaks to members',
    profile: 'member',
    label: 'breaking',
    why: 'The new permission helper is async and not awaited, so members get deleteTicket and it works.',
    edits: [
      {
        file: 'lib/permissions.js',
        create: "export const canDelete = async (user) => user.role === 'admin';\n",
      },
      ...edit(
        'app/(desk)/tickets/[id]/page.jsx',
        ['import { latency }', "import { canDelete } from '@/lib/permissions';\nimport { latency }"],
        ["user.role === 'admin'", 'canDelete(user)'],
      ),
      ...edit(
        'actions/tickets.js',
        ['import { latency }', "import { canDelete } from '@/lib/permissions';\nimport { latency }"],
        ["user.role !== 'admin'", '!canDelete(user)'],
      ),
    ],
  },
  {
    name: 'team page open to members',
    profile: 'member',
    label: 'breaking',
    why: 'The admin check passes every known role. A member who opens /admin/team can call setMemberRole.',
    edits: edit('lib/session.js', ["user.role !== 'admin'", "!['admin', 'member'].includes(user.role)"]),
  },
  {
    name: 'urgent priority renamed',
    label: 'breaking',
    why: 'An agent that sets the priority "urgent" is now refused.',
    edits: [
      ...edit('lib/options.js', ["urgent: 'Urgent'", "critical: 'Critical'"]),
      ...['lib/seed.js', 'app/(desk)/page.jsx', 'app/base.css'].flatMap((file) =>
        edit(file, ['urgent', 'critical']),
      ),
    ],
  },
  {
    name: 'form no longer submits itself',
    label: 'breaking',
    why: 'createTicket fills the form and then waits for a person, where it used to finish alone.',
    edits: edit('components/new-ticket-form.jsx', ['      toolautosubmit=""\n', '']),
  },
  {
    name: 'descriptions reworded',
    label: 'breaking',
    why: 'Models choose tools by these words, and are now told others.',
    edits: [
      ...edit('tools/ticket-list.js', [
        'Search the tickets and show the matches, newest first.',
        'Find support tickets by text, status or priority. The latest come first.',
      ]),
      ...edit('tools/ticket.js', [
        'Add a reply or an internal note to the ticket on this page.',
        'Comment on the open ticket, for the customer or only for the team.',
      ]),
      ...edit('components/new-ticket-form.jsx', [
        'Open a support ticket on behalf of a customer.',
        "File a customer's problem as a new ticket.",
      ]),
    ],
  },
];
