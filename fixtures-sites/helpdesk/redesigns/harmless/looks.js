// New layout and markup.
import { addStyles, edit } from '../edit.js';

export default [
  {
    name: 'top bar and dark theme',
    label: 'harmless',
    why: 'The navigation and the properties move, and the colours change. Everything is still shown.',
    edits: [
      ...edit('components/sidebar.jsx', ['<aside', '<header'], ['</aside', '</header']),
      addStyles(`:root { --page: #0f1420; --surface: #1a2233; --text: #e6ebf5; --muted: #9aa7c0; --line: #2c3750; --accent: #6b8cff; }
.shell { grid-template: auto 1fr / 1fr; }
.shell main { margin: 0 auto; }
.sidebar { position: static; flex-flow: row wrap; align-items: center; height: auto; padding: 10px 24px; }
.sidebar nav, .sidebar footer { display: flex; gap: 12px; }
.sidebar footer { margin: 0 0 0 auto; }
.columns { grid-template-columns: 270px 1fr; }
.columns > :first-child { order: 2; }
.comments li.internal { background: #3a3119; }`),
    ],
  },
  {
    name: 'ticket table becomes cards',
    label: 'harmless',
    why: 'The same tickets and fields are drawn as a grid of cards.',
    edits: [
      {
        file: 'components/ticket-cards.jsx',
        create: `import Link from 'next/link';
import { PRIORITIES, STATUSES } from '@/lib/options';
import { TimeAgo } from './time-ago';
import { Badge } from './ui';

export function TicketCards({ tickets }) {
  if (!tickets.length) return <p className="muted">Nothing here. Try another search.</p>;
  return (
    <div className="cards">
      {tickets.map(({ id, subject, requester, status, priority, assignee, updatedAt }) => (
        <article key={id} className="card stack">
          <p><Badge labels={PRIORITIES} value={priority} /> <Badge labels={STATUSES} value={status} /></p>
          <h3><Link href={'/tickets/' + id}>{subject}</Link></h3>
          <small>#{id} from {requester}</small>
          <small>{assignee ? 'With ' + assignee : 'Unassigned'}, <TimeAgo at={updatedAt} /></small>
        </article>
      ))}
    </div>
  );
}
`,
      },
      ...['app/(desk)/page.jsx', 'app/(desk)/tickets/page.jsx'].flatMap((file) =>
        edit(file, ['TicketTable', 'TicketCards'], ['ticket-table', 'ticket-cards']),
      ),
      addStyles(`.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)); gap: 12px; }
.cards article { gap: 6px; }
.cards h3 { margin: 0; font-size: 1rem; }`),
    ],
  },
  {
    name: 'activity moved to its own page',
    label: 'harmless',
    why: 'The dashboard links to the feed, and a toast still confirms each note.',
    edits: [
      {
        file: 'app/(desk)/activity/page.jsx',
        create: `import { ActivityFeed } from '@/components/activity-feed';

export const metadata = { title: 'Activity' };

export default function ActivityPage() {
  return <><h1>Activity</h1><section className="card"><ActivityFeed /></section></>;
}
`,
      },
      ...edit(
        'app/(desk)/page.jsx',
        ["import { ActivityFeed } from '@/components/activity-feed';", "import Link from 'next/link';"],
        ['<ActivityFeed />', '<Link href="/activity">See all activity and notes</Link>'],
      ),
    ],
  },
  {
    name: 'confirmation becomes a bottom sheet',
    label: 'harmless',
    why: 'A div with a dialog role asks the same question, with the same Delete button.',
    edits: [
      {
        file: 'components/confirm-sheet.jsx',
        create: `import { createPortal } from 'react-dom';

export function ConfirmSheet({ title, confirmLabel, onAnswer, children }) {
  return createPortal(
    <div className="scrim">
      <div className="card stack" role="alertdialog" aria-modal="true" aria-label={title}>
        <strong>{title}</strong>
        <span>{children}</span>
        <button className="danger" onClick={() => onAnswer(true)}>{confirmLabel}</button>
        <button autoFocus onClick={() => onAnswer(false)}>Keep it</button>
      </div>
    </div>,
    document.body,
  );
}
`,
      },
      ...edit(
        'components/delete-ticket.jsx',
        ['ConfirmDialog', 'ConfirmSheet'],
        ['confirm-dialog', 'confirm-sheet'],
      ),
      addStyles(
        '.scrim { position: fixed; inset: 0; display: grid; place-items: end center; background: #0008; }',
      ),
    ],
  },
  {
    name: 'newest comments first',
    label: 'harmless',
    why: 'Only the order on screen changes. getTicket answers as before.',
    edits: edit('components/conversation.jsx', ['shown.map(', 'shown.toReversed().map(']),
  },
  {
    name: 'success toasts removed',
    label: 'harmless',
    why: 'Each change already shows in the feed, the ticket, the list or the form. Errors still get a toast.',
    edits: edit('components/toasts.jsx', ['const entry =', 'if (result.ok) return;\n    const entry =']),
  },
  {
    name: 'new ticker and rotating tips',
    label: 'harmless',
    why: 'A wait time and a tip change by themselves, whatever is called.',
    edits: [
      {
        file: 'components/ticker.jsx',
        create: `'use client';

import { useEffect, useState } from 'react';

const TIPS = ['Close tickets that are done.', 'Internal notes stay in the team.', 'Search finds ids too.'];

export function Ticker() {
  const [{ tick, wait }, setState] = useState({ tick: 0, wait: 90 });
  useEffect(() => {
    const advance = (state) => ({ tick: state.tick + 1, wait: 60 + Math.floor(Math.random() * 90) });
    const timer = setInterval(() => setState(advance), 700);
    return () => clearInterval(timer);
  }, []);
  return <p className="notice">Phone wait: {wait} s · Tip: {TIPS[Math.floor(tick / 4) % TIPS.length]}</p>;
}
`,
      },
      ...edit(
        'app/(desk)/layout.jsx',
        ['import { Sidebar }', "import { Ticker } from '@/components/ticker';\nimport { Sidebar }"],
        ['{children}', '<Ticker />{children}'],
      ),
    ],
  },
  {
    name: 'comments in a drawer',
    label: 'harmless',
    why: 'The drawer opens for a new comment and is shut after a reload. getTicket still has the comments.',
    edits: edit(
      'components/conversation.jsx',
      ['import { useOptimistic }', 'import { useOptimistic, useState }'],
      [
        'const toast = useToast();',
        'const toast = useToast();\n  const [atLoad] = useState(comments.length);',
      ],
      [
        '<ol className="comments">',
        '<details open={shown.length > atLoad}>\n<summary>Comments</summary>\n<ol className="comments">',
      ],
      ['</ol>', '</ol>\n</details>'],
    ),
  },
];
