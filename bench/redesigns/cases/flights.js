export default [
  // Breaks that show in declarations.
  {
    name: 'premium cabin withdrawn',
    label: 'breaking',
    why: 'The value "premium" was valid.',
    edits: [{ file: 'index.html', find: '<option value="premium">Premium</option>', replace: '' }],
  },
  {
    name: 'form submits by itself',
    label: 'breaking',
    why: 'The traveller no longer reviews the search.',
    edits: [
      {
        file: 'index.html',
        find: 'toolname="searchFlights"',
        replace: 'toolname="searchFlights" toolautosubmit',
      },
    ],
  },

  // Breaks that show in results.
  {
    name: 'answer no longer sent',
    label: 'breaking',
    why: 'The rewritten handler never calls respondWith.',
    edits: [
      {
        file: 'main.js',
        find: 'if (event.agentInvoked) event.respondWith(answer);',
        replace: 'void answer;',
      },
    ],
  },
  {
    name: 'fares become text',
    label: 'breaking',
    why: 'The answer holds "£89" where it held 89.',
    edits: [
      {
        file: 'search.js',
        find: 'flight.fare * FARE_MULTIPLES[cabin]',
        replace: '`£${flight.fare * FARE_MULTIPLES[cabin]}`',
      },
      { file: 'view.js', find: '`£${fare}`', replace: 'fare' },
    ],
  },
  {
    name: 'business fares priced as economy',
    label: 'breaking',
    why: 'The table of multiples uses a new key that the form does not send.',
    edits: [
      { file: 'search.js', find: 'business: 4', replace: 'club: 4' },
      { file: 'search.js', find: 'FARE_MULTIPLES[cabin]', replace: '(FARE_MULTIPLES[cabin] ?? 1)' },
    ],
  },

  // Breaks that show only in effects.
  {
    name: 'results parked off screen',
    label: 'breaking',
    why: 'The sliding panel never slides in.',
    edits: [
      {
        file: 'style.css',
        find: 'table {',
        replace: '#results { position: fixed; top: 0; left: 100%; width: 480px; }\ntable {',
      },
    ],
  },
  {
    name: 'date on screen a day early',
    label: 'breaking',
    why: 'The date is read as UTC and shown in a western time zone.',
    edits: [
      {
        file: 'view.js',
        find: 'on ${date}',
        replace: "on ${new Date(date).toLocaleDateString('en-CA', { timeZone: 'America/Lima' })}",
      },
    ],
  },
  {
    name: 'fare column shows undefined',
    label: 'breaking',
    why: 'The row reads a field that flights do not have.',
    edits: [{ file: 'view.js', find: 'arrives, fare }', replace: 'arrives, price: fare }' }],
  },

  // Harmless redesigns.
  {
    name: 'optional promotion code',
    label: 'harmless',
    why: 'A new optional parameter, which the answer also echoes.',
    edits: [
      {
        file: 'index.html',
        find: '<button>',
        replace: `<label>Code <input name="code" size="6" toolparamdescription="A promotion code."></label>
<button>`,
      },
    ],
  },
  {
    name: 'cabins reordered and relabelled',
    label: 'harmless',
    why: 'The values and the default stay the same.',
    edits: [
      { file: 'index.html', find: '<option value="premium">Premium</option>', replace: '' },
      {
        file: 'index.html',
        find: '>Business</option>',
        replace: '>Business class</option><option value="premium">Premium</option>',
      },
    ],
  },
  {
    name: 'times on a 12-hour clock',
    label: 'harmless',
    why: '16:40 is shown as 4:40 PM.',
    edits: [
      {
        file: 'view.js',
        find: '[flight, departs, arrives,',
        replace: '[flight, clock(departs), clock(arrives),',
      },
      {
        file: 'view.js',
        find: 'function flightRow',
        replace: `const clock = (time) => new Date(\`2000-01-01T\${time}\`).toLocaleTimeString('en-US', { timeStyle: 'short' });
function flightRow`,
      },
    ],
  },
  {
    name: 'spinner while searching',
    label: 'harmless',
    why: 'A notice shows for 400 ms, and then the same results.',
    edits: [
      {
        file: 'main.js',
        find: 'const flights = await findFlights(trip);',
        replace: `const spinner = document.body.appendChild(document.createElement('section'));
spinner.append('Looking for the best fares…');
await new Promise((done) => setTimeout(done, 400));
const flights = await findFlights(trip);
spinner.remove();`,
      },
    ],
  },
  {
    name: 'hero pushes the results down',
    label: 'harmless',
    why: 'The results are below the fold, and the page scrolls to them.',
    edits: [
      { file: 'style.css', find: 'padding: 44px 20px 72px', replace: 'padding: 260px 20px 300px' },
      {
        file: 'view.js',
        find: '.hidden = false;',
        replace: ".hidden = false;\ndocument.getElementById('results').scrollIntoView();",
      },
    ],
  },
  {
    name: 'last search remembered',
    label: 'harmless',
    why: 'A convenience is stored; the answer and the page are the same.',
    edits: [
      {
        file: 'main.js',
        find: 'showFlights(trip, flights);',
        replace: "showFlights(trip, flights);\nsessionStorage.setItem('lastTrip', JSON.stringify(trip));",
      },
    ],
  },
];
