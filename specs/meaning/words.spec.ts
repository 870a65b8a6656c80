import { expect, test } from '@playwright/test';
import { roleOfName } from '../../harness/meaning/tool-roles.js';
import { agreeingButton } from '../../harness/meaning/confirm-buttons.js';
import { hazardOfLink } from '../../harness/meaning/link-hazards.js';
import {
  brokenWordsIn,
  findsNothing,
  holdsError,
  isFailureNotice,
  isSignInUrl,
  reportsFailure,
} from '../../harness/meaning/failure.js';
import {
  isRandomId,
  isSecretField,
  looksGenerated,
  looksRandom,
  namesAnId,
} from '../../harness/meaning/ids.js';
import { LANGUAGES } from '../../harness/meaning/languages/index.js';
import { languageOf } from '../../harness/meaning/language-of.js';
import { says } from '../../harness/meaning/lexicon.js';
import { pageKindOf, routeOfUrl } from '../../harness/meaning/routes.js';
import { asksToChange, labelRequest } from '../../harness/meaning/writes.js';
import { quotedExamples } from '../../harness/schema/examples.js';

/** Shows the items that are on the wrong side. */
function expectToPart(question, yes, no) {
  expect
    .soft({ missed: yes.filter((item) => !question(item)), mistaken: no.filter((item) => question(item)) })
    .toEqual({ missed: [], mistaken: [] });
}
function expectAnswers(answer, table) {
  expect.soft(Object.fromEntries(Object.keys(table).map((key) => [key, answer(key)]))).toEqual(table);
}

test('every listed phrase is found by its own list', () => {
  const unreachable = LANGUAGES.flatMap((language) =>
    Object.entries(language.words)
      // These are matched as they are written.
      .filter(([topic]) => topic !== 'justNow')
      .flatMap(([topic, list]) =>
        list.split(/,\s*/).filter((phrase) => !says(phrase.replaceAll('*', 'x'), topic, 'whole', language)),
      ),
  );
  expect(unreachable).toEqual([]);
});

test('a language is known by its small words', () => {
  expectAnswers((text) => languageOf(text)?.code, {
    'Your order was placed.': 'en',
    'Die Zahlung war erfolgreich.': 'de',
    'Votre commande est prête.': 'fr',
    'Tu pedido ha sido enviado.': 'es',
    'Zamówienie zostało wysłane.': 'pl',
    注文が完了しました: 'ja',
    您的订单已完成: 'zh',
    'Enamel Mug': undefined,
  });
});

test('failure is told from success', () => {
  expectToPart(
    isFailureNotice,
    ['Booking failed', 'Error: no such room', 'Could not save the note', 'Fehler!'],
    ['Error log', 'Failed payments', 'Saved'],
  );
  expectToPart(
    findsNothing,
    ['No flights found', 'Keine Treffer', '見つかりませんでした'],
    ['3 flights found'],
  );
  expectToPart(
    reportsFailure,
    ['Error: no', { isError: true }, { ok: false }, { error: 'x' }],
    ['Errors: 0', { error: null }, { error: '' }, []],
  );
  expectToPart(
    holdsError,
    [
      '{"errors":[{"message":"x"}]}',
      '{"data":{"add":{"userErrors":[{}]}}}',
      '[{"error":{"code":1}}]',
      '0:{"a":"$@1"}\n1:{"error":"No"}',
    ],
    ['{"errors":[]}', '{"data":{"add":{"id":1}}}', '', '0:{"a":"$@1"}\n1:{"ok":true}'],
  );
  expectToPart(
    (text) => brokenWordsIn(text).length > 0,
    ['$NaN', 'NaNpx', 'Hi undefined', '[object Object]'],
    ['nullable', 'Nana', 'BHv2NaNhEWmc'],
  );
  expectToPart(
    isSignInUrl,
    ['/login?next=/', '/users/sign_in', 'https://auth.shop.test/', '/#/anmelden'],
    ['/authors', '/search?q=login'],
  );
});

test('ids and secrets are told from words', () => {
  expectToPart(looksGenerated, ['9f3c2a7e', 'ORD-48213'], ['mug-1', '2031-05-14', 'kettle']);
  expectToPart(
    isRandomId,
    ['3f2a9c1e-7b4d-4e8a-9c2f-1a2b3c4d5e6f', 'cus_9f3c2a7e01bd'],
    ['123456789012', 'deadbeefcafe'],
  );
  expectToPart(looksRandom, ['q3/Zk+9XbT0aL=='], ['getOrderHistory', 'internationalization']);
  expectToPart(namesAnId, [['orderId'], ['items', 0, 'sku'], ['ids', 1]], [['paid'], ['name'], []]);
  expectToPart(
    ([name, value]) => isSecretField(name, value),
    [
      ['apiKey', 'abc'],
      ['token', 'x7Kq2mZp9Lk4R8tB'],
    ],
    [
      ['key', 'colour'],
      ['password', 'is too short'],
    ],
  );
});

test('names of tools, links and buttons say what they do', () => {
  expectAnswers(roleOfName, {
    checkStock: 'reads',
    check_out: 'commits',
    'add-to-cart': 'makes',
    cancelOrder: 'undoes',
    frobnicate: undefined,
  });
  expectAnswers((link) => hazardOfLink(link.split(' /')[0], `http://localhost/${link.split(' /')[1]}`), {
    'Abmelden /x': 'signs out',
    'Bye /logout': 'signs out',
    '× /notes/3/delete': 'deletes',
    '× /notes/3/archive': 'deletes',
    'Löschen /n.php?id=3': 'deletes',
    'Archive /archive': null,
    'Cancel my plan /tickets/7': null,
    'Export /export': null,
    'Report /q3.pdf': 'downloads',
    'Orders /orders.html': null,
  });
  expectAnswers(
    (names) => agreeingButton(names.split('|').map((name) => ({ name, isDefault: false })))?.name,
    {
      'Cancel|Delete': 'Delete',
      'Keep it|Cancel order': 'Cancel order',
      'Abbrechen|Jetzt bestellen': 'Jetzt bestellen',
      'キャンセル|削除する': '削除する',
      'Red|Blue': undefined,
    },
  );
});

test('routes of one kind differ only in their ids', () => {
  expectAnswers((url) => pageKindOf(routeOfUrl(url)), {
    '/v2/orders/17?page=2#top': '/v2/orders/*?page=*',
    '/#/wine/3': '/#/wine/*',
  });
});

test('a request is labelled by what it asks and carries', () => {
  const graphql = (query) => ({ method: 'POST', url: '/graphql', body: JSON.stringify({ query }) });
  expectToPart(
    (query) => asksToChange(graphql(query)),
    ['mutation { add }', 'fragment F on N { a } mutation M { add { ...F } }'],
    ['{ notes }', 'fragment F on N { a } query Q { notes { ...F } }'],
  );
  const read = { query: '{ notes { id } }' };
  expectToPart(
    (body) => asksToChange({ method: 'POST', url: '/api', body }),
    [
      { query: '{app="web"}' },
      { query: '{app}' },
      { ...read, name: 'saved' },
      { query: 'query A { a } mutation B { b }', operationName: 'B' },
      { query: 'query A { a } mutation B { b }' },
      [read, { query: 'mutation { add }' }],
      [read, { id: 7 }],
      [],
    ].map((body) => JSON.stringify(body)),
    [
      read,
      [read, read],
      { query: '{ count }', variables: {} },
      { query: 'query A { a(text: "} mutation {") } mutation B { b }', operationName: 'A' },
    ].map((body) => JSON.stringify(body)),
  );
  const label = (path, body, more = {}) =>
    labelRequest(
      { method: 'POST', url: `http://localhost${path}`, status: 200, body: JSON.stringify(body), ...more },
      { text: 'pixel-9' },
      'http://localhost',
    );
  expect(label('/api/cart/pixel-9', {})).toMatchObject({ writes: true });
  expect(label('/api/events', { text: 'pixel-9' })).toMatchObject({ writes: true });
  expect(label('/analytics', { event: 'add' })).toMatchObject({ writes: true, tracker: true });
  expect(label('/api/cart', {}, { redirectedTo: 'http://localhost/login' }).failure).toMatch(/sign-in/);
});

test("a description's examples are found in its language", () => {
  expectAnswers(quotedExamples, {
    'Die Stadt, z. B. "Bonn" oder "Ulm".': ['Bonn', 'Ulm'],
    'La ville (par exemple Lyon, Nice)': ['Lyon', 'Nice'],
    'Kein Kürzel, also nicht z. B. "BN".': [],
  });
});
