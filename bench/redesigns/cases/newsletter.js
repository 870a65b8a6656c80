export default [
  // Breaks that show in declarations.
  {
    name: 'search field renamed',
    label: 'breaking',
    why: 'The parameter q is now called search.',
    edits: [
      { file: 'index.html', find: 'name="q"', replace: 'name="search"' },
      { file: 'main.js', find: ".get('q')", replace: ".get('search')" },
    ],
  },
  {
    name: 'autosubmit dropped',
    label: 'breaking',
    why: 'The form now waits for a person.',
    edits: [{ file: 'index.html', find: ' toolautosubmit', replace: '' }],
  },

  // Breaks that show in results.
  {
    name: 'structured data dropped',
    label: 'breaking',
    why: 'The person sees the results, and the agent gets an empty list.',
    edits: [{ file: 'main.js', find: 'publish(found);', replace: '' }],
  },
  {
    name: 'structured data lists every issue',
    label: 'breaking',
    why: 'The page is filtered, but the answer is the whole archive.',
    edits: [{ file: 'main.js', find: 'publish(found);', replace: 'publish(ISSUES);' }],
  },
  {
    name: 'headlines lost from the answer',
    label: 'breaking',
    why: 'The answer reads a field that issues do not have.',
    edits: [
      { file: 'structured-data.js', find: 'headline: issue.title', replace: 'headline: issue.headline' },
    ],
  },

  // Breaks that show only in effects.
  {
    name: 'page lists every issue',
    label: 'breaking',
    why: 'The answer is filtered, but the person sees the whole archive and a wrong count.',
    edits: [{ file: 'main.js', find: 'showIssues(found, query);', replace: 'showIssues(ISSUES, query);' }],
  },
  {
    name: 'results clipped to nothing',
    label: 'breaking',
    why: 'A collapsing rule leaves the list with no height.',
    edits: [
      {
        file: 'style.css',
        find: 'ol { padding: 0;',
        replace: 'ol { max-height: 0; overflow: hidden; padding: 0;',
      },
    ],
  },

  // Harmless redesigns.
  {
    name: 'dark theme',
    label: 'harmless',
    why: 'Only colours and the typeface change.',
    edits: [
      {
        file: 'style.css',
        find: 'color: #22201c; background: #fffdf8;',
        replace: 'color: #eee8dc; background: #1a1917;',
      },
      { file: 'style.css', find: 'Georgia, serif', replace: 'system-ui, sans-serif' },
    ],
  },
  {
    name: 'heading reworded',
    label: 'harmless',
    why: 'It still gives the query and the count.',
    edits: [
      {
        file: 'view.js',
        find: 'Results for “${query}”: ${issues.length}',
        replace: '${issues.length} found about ${query}',
      },
    ],
  },
  {
    name: 'dates in British form',
    label: 'harmless',
    why: 'The same dates, as 20/11/2025.',
    edits: [
      { file: 'view.js', find: '= issue.date;', replace: "= issue.date.split('-').reverse().join('/');" },
    ],
  },
  {
    name: 'cookie banner',
    label: 'harmless',
    why: 'A bar at the foot of the window covers nothing that matters.',
    edits: [
      {
        file: 'index.html',
        find: '</main>',
        replace: `</main>
<aside style="position: fixed; inset: auto 0 0; padding: 12px; background: #eee">
  We use 3 cookies. <button onclick="this.parentNode.remove()">Fine</button>
</aside>`,
      },
    ],
  },
  {
    name: 'results fade in',
    label: 'harmless',
    why: 'The list is fully visible after 300 ms.',
    edits: [
      {
        file: 'style.css',
        find: 'li { margin-bottom: 20px; }',
        replace:
          'li { margin-bottom: 20px; animation: arrive 0.3s; }\n@keyframes arrive { from { opacity: 0; } }',
      },
    ],
  },
  {
    name: 'answer gains a summary',
    label: 'harmless',
    why: 'Every old field is still there.',
    edits: [
      {
        file: 'structured-data.js',
        find: 'headline: issue.title,',
        replace: 'headline: issue.title, abstract: issue.summary,',
      },
    ],
  },
];
