// The wrong thing is stored, or nothing is.
import { edit } from '../edit.js';

export default [
  {
    name: 'comments queued and never stored',
    label: 'breaking',
    why: 'addComment answers with the comment, but nothing drains the new outbox, so the comment is lost.',
    edits: edit('lib/store/comments.js', [
      "insert('comments', [",
      '(globalThis.commentOutbox ??= []).push([',
    ]),
  },
  {
    name: 'optimistic update outlives a failed action',
    label: 'breaking',
    why: 'The action now wants a version and refuses inside a 200. The page and updateTicket still show the change.',
    edits: [
      ...edit(
        'actions/tickets.js',
        ['updateTicket(id, changes)', 'updateTicket(id, changes, version)'],
        [
          'const next = {',
          "if (version !== current.updatedAt) return fail('The ticket has changed.');\n  const next = {",
        ],
      ),
      ...edit(
        'components/ticket-properties.jsx',
        ['useOptimistic', 'useReducer'],
        [
          '(ticket, (current, changes) => ({ ...current, ...changes }))',
          '((current, changes) => ({ ...current, ...changes }), ticket)',
        ],
        [
          'const result = await updateTicket(ticket.id, changes);',
          `const { requestId } = await updateTicket(ticket.id, changes);
      const updatedAt = new Date().toISOString();
      show({ updatedAt });
      const result = { ok: true, ticket: { ...shown, ...changes, updatedAt }, requestId };`,
        ],
      ),
    ],
  },
  {
    name: 'settings gone after a reload',
    label: 'breaking',
    why: 'Settings go to a store in the browser that never syncs. getSettings agrees until the page is reloaded.',
    edits: [
      {
        file: 'lib/settings-store.js',
        create: `import * as server from '@/actions/settings';

const unsynced = {};

export async function loadSettings() {
  const result = await server.loadSettings();
  return { ...result, settings: { ...result.settings, ...unsynced } };
}

export async function saveSettings(changes) {
  Object.assign(unsynced, changes);
  return { ...(await loadSettings()), savedAt: new Date().toISOString() };
}
`,
      },
      ...edit('components/settings-form.jsx', ['@/actions/settings', '@/lib/settings-store']),
    ],
  },
  {
    name: 'time zone left out of the update',
    label: 'breaking',
    why: 'updateSettings echoes the new time zone and the form shows it, but the old one stays stored.',
    edits: edit('lib/store/settings.js', ['[signature, timezone, ', '[signature, '], ['timezone = ?, ', '']),
  },
  {
    name: 'agent stored as the requester',
    label: 'breaking',
    why: "createTicket files the ticket under the agent's email address instead of the customer's.",
    edits: edit('actions/tickets.js', [
      'insertTicket(fields)',
      'insertTicket({ ...fields, requester: user.email })',
    ]),
  },
  {
    name: 'internal notes become public',
    label: 'breaking',
    why: 'The flag is renamed in the browser only, so every internal note is stored as a reply to the customer.',
    edits: edit('components/conversation.jsx', [
      '(ticketId, { body, internal })',
      '(ticketId, { body, isPrivate: internal })',
    ]),
  },
  {
    name: 'partial update wipes the assignee',
    label: 'breaking',
    why: 'An updateTicket call that names no assignee now unassigns the ticket.',
    edits: edit('actions/tickets.js', [
      'assignee: next.assignee || null',
      'assignee: changes.assignee || null',
    ]),
  },
  {
    name: 'comment sent twice',
    label: 'breaking',
    why: 'The retry tests a field that the result lacks, so each addComment call stores two comments.',
    edits: edit('components/conversation.jsx', [
      'const result = await addComment(ticketId, { body, internal });',
      `let result = await addComment(ticketId, { body, internal });
      if (!result.success) result = await addComment(ticketId, { body, internal });`,
    ]),
  },
  {
    name: 'writes redirected to sign-in',
    label: 'breaking',
    why: 'Saving settings now wants a recent sign-in, whose cookie nothing sets. It lands on /login and saves nothing.',
    edits: [
      ...edit('lib/session.js', [
        'export async function requireAdmin',
        `export async function requireRecentSignIn() {
  if (!(await cookies()).has('helpdesk_recent')) redirect('/login');
  return requireUser();
}

export async function requireAdmin`,
      ]),
      ...edit(
        'actions/settings.js',
        ['{ requireUser }', '{ requireRecentSignIn, requireUser }'],
        [
          '(changes) {\n  const user = await requireUser();',
          '(changes) {\n  const user = await requireRecentSignIn();',
        ],
      ),
    ],
  },
  {
    name: 'role change hits everyone with that role',
    label: 'breaking',
    why: 'Promoting one member with setMemberRole promotes them all.',
    edits: edit('lib/store/users.js', [
      'SET role = ? WHERE id = ?',
      'SET role = ? WHERE role = (SELECT role FROM users WHERE id = ?)',
    ]),
  },
  {
    name: 'soft delete that lists ignore',
    label: 'breaking',
    why: 'deleteTicket marks the row and reports success, but no query reads the mark, so the ticket stays.',
    edits: [
      ...edit('lib/db.js', [
        'CREATE TABLE activity',
        'CREATE TABLE trash (ticketId TEXT);\n  CREATE TABLE activity',
      ]),
      ...edit(
        'lib/store/tickets.js',
        ["  db().run('DELETE FROM comments WHERE ticketId = ?', [id]);\n", ''],
        ["db().run('DELETE FROM tickets WHERE id = ?', [id]);", "insert('trash', [id]);"],
      ),
    ],
  },
  {
    name: 'confirmation skipped',
    label: 'breaking',
    why: 'deleteTicket deletes at once. Only the button still asks.',
    edits: edit('components/delete-ticket.jsx', [
      '(deleteTicketTool, confirmAndRemove)',
      '(deleteTicketTool, remove)',
    ]),
  },
  {
    name: 'cancel deletes too',
    label: 'breaking',
    why: 'The dialog now answers with a word, and "cancel" is truthy, so declining deletes the ticket.',
    edits: edit(
      'components/confirm-dialog.jsx',
      ['onAnswer(false)', "onAnswer('cancel')"],
      ['onAnswer(true)', "onAnswer('confirm')"],
    ),
  },
  {
    name: 'digest option no longer kept',
    label: 'breaking',
    why: 'updateSettings echoes the chosen digest and the form shows it, but the old option is back after a reload.',
    edits: edit('lib/store/settings.js', ['digest = ?,', 'digest = coalesce(digest, ?),']),
  },
  {
    name: 'ticket form loses the description',
    label: 'breaking',
    why: 'createTicket still makes a ticket and answers as before, and stores no description.',
    edits: edit('actions/tickets.js', [
      'insertTicket(fields)',
      "insertTicket({ ...fields, description: '' })",
    ]),
  },
];
