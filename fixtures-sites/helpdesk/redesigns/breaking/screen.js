// The call works, and the person does not see it.
import { addStyles, edit } from '../edit.js';

export default [
  {
    name: 'push no longer drawn',
    label: 'breaking',
    why: 'The event is renamed on the server only. Notes miss the feed, and the open count stands still.',
    edits: edit('app/api/events/route.js', ["send('desk',", "send('desk.changed',"]),
  },
  {
    name: 'search no longer navigates',
    label: 'breaking',
    why: 'Shallow routing changes the address and fetches nothing, so the list ignores searchTickets.',
    edits: edit('components/ticket-filters.jsx', [
      'router.replace(`/tickets${toSearch(next)}`, { scroll: false });',
      "window.history.replaceState(null, '', `/tickets${toSearch(next)}`);",
    ]),
  },
  {
    name: 'loading overlay covers the results',
    label: 'breaking',
    why: 'The new overlay appears on a search and never leaves, so the matches are hidden.',
    edits: [
      ...edit(
        'components/ticket-filters.jsx',
        ['const timer =', 'const [busy, setBusy] = useState(false);\n  const timer ='],
        ['setFilters(next);', 'setFilters(next);\n    setBusy(true);'],
        ['role="search">', 'role="search">\n      {busy && <div className="overlay">Searching…</div>}'],
      ),
      addStyles(`[role='search'] { position: relative; }
.overlay { position: absolute; z-index: 1; top: 100%; width: 100%; height: 100vh; padding: 40px; background: var(--page); text-align: center; }`),
    ],
  },
  {
    name: 'ticket page no longer revalidated',
    label: 'breaking',
    why: 'updateTicket stores the change, but the page falls back to the old values when the action ends.',
    edits: edit('actions/tickets.js', ['  revalidatePath(`/tickets/${id}`);\n', '']),
  },
  {
    name: 'conversation hidden on phones',
    profile: 'phone',
    label: 'breaking',
    why: 'Below 760 pixels, addComment works and nobody can read the comment. Wider screens are unchanged.',
    edits: edit('app/desk.css', ['.wide-only {', '.wide-only, .comments {']),
  },
  {
    name: 'search sets a parameter that the list ignores',
    label: 'breaking',
    why: 'searchTickets answers rightly and fills its box. The debounced address says ?search=, so no row goes away.',
    edits: edit('components/ticket-filters.jsx', [
      'router.replace(`/tickets${toSearch(next)}`',
      "router.replace(`/tickets${toSearch(next).replace('q=', 'search=')}`",
    ]),
  },
];
