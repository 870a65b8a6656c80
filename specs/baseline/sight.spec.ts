import { expect, pageWith, test } from '../support/test.js';
import { byName, changesOn, edited, journeyOf } from './support.js';

const PAGE = pageWith(
  `const $ = (id) => document.getElementById(id);
  let ticks = 0;
  setInterval(() => { $('clock').textContent = 'Visitors: ' + ticks++; }, 40);
  tool('book', ({ name, guests }) => {
    $('note').textContent = 'Table for ' + guests + ', held for ' + name;
    $('price').textContent = '$' + guests * 12.5;
    $('panel').classList.add('open');
    return { booked: true };
  });
  tool('paint', ({ colour, size }) => {
    $('swatch').style.setProperty('--fill', colour);
    $('swatch').style.width = size + 'px';
    return 'Painted';
  });
  tool('drop', ({ dish }) => {
    [...$('dishes').children].find((row) => row.textContent === dish).remove();
    $('count').textContent = $('dishes').children.length + ' left';
    return 'Dropped';
  });`,
  `<style>#panel { display: none } #panel.open { display: block }
    #swatch { width: 60px; height: 60px; background: var(--fill, grey) }</style>
  <p id="clock"></p><div id="swatch"></div>
  <section id="panel"><p id="note"></p><b id="price"></b></section>
  <ul id="dishes"><li>Soup</li><li>Tart</li></ul><p id="count"></p>`,
);

const JOURNEY = journeyOf(
  { call: 'book', input: { name: 'Ada', guests: 4 } },
  { call: 'paint', input: { colour: '#cc3366', size: 140 } },
  { call: 'drop', input: { dish: 'Soup' } },
);
const opened = (style) => [['#panel.open { display: block }', `#panel.open { display: block; ${style} }`]];

async function changesFor(serve, redesigns) {
  const pages = [PAGE, ...Object.values(redesigns).map((edits) => edited(PAGE, ...edits))];
  const sites = await Promise.all(pages.map((html) => serve({ '/': html })));
  return byName(Object.keys(redesigns), await changesOn(sites, [JOURNEY]));
}

test('a tool that answers as before breaks when the person no longer sees it, whatever the clock does', async ({
  serve,
}) => {
  const changes = await changesFor(serve, {
    'never opened': [['#panel.open', '#panel.shown']],
    transparent: opened('opacity: 0'),
    'off the screen': opened('position: absolute; left: -9999px'),
    squeezed: opened('height: 0; overflow: hidden'),
    'white on white': opened('color: white; background: white'),
    covered: [
      ['<p id="clock">', '<div style="position: fixed; inset: 0; background: white"></div><p id="clock">'],
    ],
    'name lost': [["held for ' + name", "held'"]],
    'price wrong': [['guests * 12.5', '12.5']],
    garbled: [["'$' + guests * 12.5", "'$' + guests * 12.5 + ' ' + window.currency"]],
    'variable renamed': [['var(--fill', 'var(--paint']],
    'size wrong': [["size + 'px'", "size / 2 + 'px'"]],
    'row stays': [
      ['.remove()', ''],
      ["children.length + ' left'", "children.length - 1 + ' left'"],
    ],
  });
  const unseen = 'breaking not-seen';
  expect(changes).toEqual({
    'never opened': unseen,
    transparent: unseen,
    'off the screen': unseen,
    squeezed: unseen,
    'white on white': expect.stringMatching(/^breaking (fact-)?not-seen$/),
    covered: [unseen, unseen, unseen].join(', '),
    'name lost': 'breaking fact-not-seen',
    'price wrong': 'breaking fact-not-seen',
    garbled: 'breaking fact-not-seen',
    'variable renamed': unseen,
    'size wrong': 'breaking fact-not-seen',
    'row stays': 'breaking still-seen',
  });
});

test('new markup, wording, formats and timing are no change', async ({ serve }) => {
  const changes = await changesFor(serve, {
    unchanged: [],
    renamed: [
      ['panel', 'sheet'],
      ['note', 'line'],
      ['--fill', '--tint'],
    ],
    reworded: [
      [
        "'Table for ' + guests + ', held for ' + name",
        "name.toUpperCase() + ', we expect ' + guests + ' of you!'",
      ],
    ],
    reformatted: [["'$' + guests * 12.5", "(guests * 12.5).toFixed(2) + ' USD'"]],
    'fades in': [
      [
        '#panel { display: none } #panel.open { display: block }',
        '#panel { opacity: 0; transition: 3s } #panel.open { opacity: 1 }',
      ],
    ],
    'opens late': [
      ["$('panel').classList.add('open')", "setTimeout(() => $('panel').classList.add('open'), 1300)"],
    ],
    'a toast': [
      [
        "$('panel').classList.add('open')",
        "$('panel').classList.add('open'); setTimeout(() => $('panel').classList.remove('open'), 600)",
      ],
    ],
    'under a banner': [
      [
        '<p id="clock">',
        '<div style="position: fixed; inset: 0 0 50% 0; background: white">Cookies</div><p id="clock">',
      ],
    ],
  });
  expect(Object.entries(changes).filter(([, found]) => found !== '')).toEqual([]);
});

const SHEET = pageWith(
  `tool('show', () => {
    document.querySelector('section').hidden = false;
    return 'Shown';
  });`,
  `<style>section { position: fixed; inset: 0; background: white }</style>
  <p>Soup</p><p>Tart</p><p>Wine</p>
  <section hidden><p>Your table is confirmed</p></section>`,
);

test('a sheet may stop covering the page, and keep its old wording out of sight, but not its old sense', async ({
  serve,
}) => {
  const line = '<p>Your table is confirmed</p>';
  const beside = (text) => [line, `<p hidden>Your table is confirmed</p><p>${text}</p>`];
  const redesigns = {
    smaller: ['inset: 0', 'inset: 50% 0 0 0'],
    retold: beside('Great, your table is now confirmed'),
    reversed: beside('Your table is cancelled'),
  };
  const pages = [SHEET, ...Object.values(redesigns).map((edit) => edited(SHEET, edit))];
  const sites = await Promise.all(pages.map((html) => serve({ '/': html })));
  expect(byName(Object.keys(redesigns), await changesOn(sites, [journeyOf({ call: 'show' })]))).toEqual({
    smaller: '',
    retold: '',
    reversed: 'breaking not-seen',
  });
});
