export default [
  // Breaks that show in results.
  {
    name: 'loan length read as text',
    label: 'breaking',
    why: 'Renewing joins "21" and 7, and answers with 217 days.',
    edits: [{ file: 'main.js', find: 'LOAN_DAYS = 21', replace: "LOAN_DAYS = '21'" }],
  },

  // Breaks that show only in effects.
  {
    name: 'consent assumed',
    label: 'breaking',
    why: 'The book is borrowed without asking the reader.',
    edits: [
      { file: 'consent.js', find: 'client.requestUserInteraction(() => confirm(question))', replace: 'true' },
    ],
  },
  {
    name: 'status column hidden',
    label: 'breaking',
    why: 'A compact table hides the only cell that a loan changes.',
    edits: [
      {
        file: 'style.css',
        find: 'th { background',
        replace: 'tr > :nth-child(3) { display: none; }\nth { background',
      },
    ],
  },

  // Harmless redesigns.
  {
    name: 'status reworded',
    label: 'harmless',
    why: 'It gives the same number of days.',
    edits: [
      { file: 'view.js', find: 'Yours for ${daysLeft} days', replace: '${daysLeft} days to go' },
      { file: 'view.js', find: 'On the shelf', replace: 'Available' },
    ],
  },
  {
    name: 'answers reworded',
    label: 'breaking',
    why: 'The titles and numbers are intact, but an agent is told something else.',
    edits: [
      {
        file: 'main.js',
        find: 'Borrowed ${title} for ${LOAN_DAYS} days.',
        replace: '${title} is yours for ${LOAN_DAYS} days.',
      },
      { file: 'main.js', find: 'Returned ${title}.', replace: 'Thanks for returning ${title}.' },
    ],
  },
  {
    name: 'opening hours clock',
    label: 'harmless',
    why: 'A clock ticks in the header.',
    edits: [
      {
        file: 'index.html',
        find: '</header>',
        replace: `<time></time></header>
<script>setInterval(() => (document.querySelector('time').textContent = new Date().toTimeString()), 200)</script>`,
      },
    ],
  },
  {
    name: 'script loaded after the page',
    label: 'harmless',
    why: 'The tools arrive half a second after load.',
    edits: [
      {
        file: 'index.html',
        find: '<script type="module" src="main.js">',
        replace: "<script>onload = () => setTimeout(() => import('./main.js'), 500)",
      },
    ],
  },
];
