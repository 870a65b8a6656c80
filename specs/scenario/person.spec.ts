import { journeysOf } from '../../harness/scenario/journeys.js';
import { expect, pageWith, test } from '../agent/test.js';

const HOME = pageWith(
  `const ask = (...names) => () => new Promise((done) => names.forEach((textContent) =>
    document.body.append(Object.assign(document.createElement('button'), { textContent, onclick: () => done(textContent) }))));
  tool('form', () => [...new FormData(document.forms[0]).values()]);
  tool('isDark', () => dark.ariaChecked === 'true');
  dark.onclick = () => (dark.ariaChecked = 'true');
  tool('erase', ask('Abbrechen', 'Weg damit'));
  tool('choose', ask('Foo', 'Bar'));
  const view = new AbortController();
  tool('closeTicket', () => 'Closed', {}, { signal: view.signal });
  settings.onclick = () => {
    view.abort();
    setTimeout(() => tool('saveSettings', () => 'Saved'), 150);
  };`,
  `<form><label>Search <input name="q"></label><label><input type="checkbox" name="open"> Open only</label>
  <label for="sort">Sort</label><select id="sort" name="sort"><option>Newest<option value="old">Oldest</select></form>
  <button id="dark" type="button" role="switch" aria-checked="false" aria-label="Dark"></button>
  <button id="settings">Settings</button> <a href="/tickets">Tickets</a>`,
);

test("a person's steps work, and a miss says what is there", async ({ serve, folder, cli }) => {
  const { url } = await serve({
    '/': HOME,
    '/tickets': pageWith(`tool('list', () => [])`),
    '/admin': (_, response) =>
      response.writeHead(403, { 'content-type': 'text/html' }).end(pageWith(`tool('help', () => '')`)),
  });
  folder.write({
    'steps.yaml': `scenarios:
      - name: all
        steps:
          - expect: { offers: [closeTicket], lacks: [saveSettings] }
          - fill: { Search: printer, Open only: true, Sort: Oldest }
          - { call: form, expect: { value: [printer, "on", old] } }
          - fill: { Dark: true }
          - { call: isDark, expect: { value: true } }
          - { call: erase, click: "*", expect: { value: Weg damit } }
          - { click: Settings, expect: { offers: [saveSettings], lacks: [closeTicket] } }
          - { reload: true, expect: { offers: [closeTicket], lacks: [closeTickett] } }
          - { click: Tickets, expect: { url: /tickets, offers: [list] } }
          - { goto: /admin, expect: { lacks: [list] } }
      - { name: button, steps: [{ click: Setings }] }
      - { name: field, steps: [{ fill: { Name: Ada } }] }
      - { name: tools, steps: [{ call: form, expect: { offers: [save], lacks: [erase] } }] }
      - { name: error page, steps: [{ goto: /gone, expect: { lacks: [erase] } }] }
      - { name: renamed, steps: [{ call: erase, click: Delete }] }
      - { name: unclear, steps: [{ call: choose, click: "*" }] }`,
  });
  const { code, json } = await cli([
    'run',
    url,
    'steps.yaml',
    '--json',
    '--overlap',
    '--workers=2',
    '--timeout=2000',
  ]);

  expect(json.scenarios.map(({ failure }) => failure?.problems.join('\n'))).toEqual([
    undefined,
    'The page has no link or button named "Setings". Did you mean "Settings"? It has: "Settings", "Tickets".',
    'The page has no field labelled "Name". It has: "Search", "Open only", "Sort", "Dark".',
    expect.stringMatching(
      /^The page does not offer save\..*closeTicket.*\nThe page offers erase, which it should lack\.$/,
    ),
    expect.stringContaining('HTTP 404'),
    expect.stringMatching(/No button named "Delete".*"Abbrechen", "Weg damit"/),
    expect.stringMatching(/cannot tell which of these buttons agrees: "Foo", "Bar"/),
  ]);
  expect(json.scenarios[0].warnings).toEqual([expect.stringContaining('Did you mean "closeTicket"?')]);
  expect(code).toBe(1);
});

test("a person's steps and the profile become part of the journey", ({ folder }) => {
  folder.write({
    'steps.yaml': `scenarios:
      - name: one
        profile: admin
        steps: [{ goto: /a }, { expect: { offers: [b] } }, { click: Go, expect: { url: /b } }, { call: b, click: "Yes" }]`,
  });
  const steps = [{ goto: '/a' }, { click: 'Go' }, { call: 'b', click: 'Yes', input: {} }];
  expect(journeysOf(folder.file('steps.yaml')).journeys).toEqual([
    { name: 'one', path: '', profile: 'admin', steps: steps.map((step) => ({ ...step, by: 'person' })) },
  ]);
});
