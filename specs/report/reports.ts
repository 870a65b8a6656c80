const PIXEL =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';
const pictureOf = (url) => ({ url, width: 1, height: 1, outlines: [] });

export const BROKEN = {
  title: 'check https://preview.example.com',
  environment: 'Chromium 156.0, native WebMCP',
  ok: false,
  summary: '1 breaking change in 3 journeys',
  cases: [
    {
      name: 'search',
      status: 'passed',
      durationMs: 420,
      entries: [
        {
          level: 'info',
          label: 'safe',
          id: 'input-widened',
          subject: 'searchProducts',
          message: 'sort now also accepts "rating".',
          details: [],
        },
        {
          level: 'warn',
          label: 'risky',
          id: 'description-changed',
          subject: 'searchProducts',
          message: 'The description changed.',
          details: [
            { label: 'Before', text: 'Search the shop.' },
            { label: 'After', text: 'Find products.\nPrices are in euros.' },
          ],
        },
      ],
    },
    {
      name: 'fill the cart',
      status: 'failed',
      durationMs: 1300,
      entries: [
        {
          level: 'fail',
          label: 'breaking',
          id: 'not-seen',
          subject: 'addToCart',
          message: 'The person no longer sees it happen.',
          details: [{ label: 'Input', text: '{"productId":"mug-1"}' }],
          sideBySide: {
            headings: ['Before', 'After'],
            rows: [
              ['장바구니 1', 'nothing'],
              ['Mug added', ''],
            ],
          },
          reproduce: `webmcp-harness call https://preview.example.com addToCart '{"productId":"mug-1"}'`,
          pictures: { new: { before: pictureOf(PIXEL), after: pictureOf(PIXEL) } },
          changeId: '3f9a1c',
          accept: 'npx webmcp-harness accept 3f9a1c',
        },
      ],
    },
    { name: 'check out', status: 'skipped', note: 'needs --allow all', entries: [] },
  ],
  notes: ['2 values differed between runs, and are not compared.'],
};

export const HOSTILE_TEXTS = [
  '</title></style></pre>"\'><script>document.title="owned"</script><img src=x onerror=alert(1)>]]>&amp;',
  '\x1b[2J\x1b]8;;https://example.com\x07\x9b31m\r\0\u202e\ud800\uffff',
  '::error::a\n  ::set-output name=a::b\r::warning::c ##[error]d ##vso[task.complete]',
  '`` ` ```\n```\n\n# owned\n![owned](https://example.com/a.png) [owned](https://example.com) | <b>owned</b>',
  '@owned #1',
  'www.owned.example',
];

/** A report with the text in every field. */
export function reportOf(text) {
  const entry = (level) => ({
    level,
    label: text,
    id: text,
    subject: `${text}.`,
    message: text,
    details: [{ label: text, text }],
    sideBySide: { headings: [text, text], rows: [[text, text]] },
    reproduce: text,
    profile: text,
    changeId: text,
    accept: text,
    values: { after: { [text.slice(0, 5)]: text.slice(0, 9) } },
    pictures: { old: { after: pictureOf(`${PIXEL}${text}`) }, new: { after: pictureOf(text) } },
  });
  const cases = [
    { name: `${text}!`, status: 'failed', note: text, entries: ['fail', 'warn', 'info'].map(entry) },
    { name: text, status: 'skipped', note: text, entries: [] },
  ];
  return { title: text, environment: text, ok: false, summary: text, cases, notes: [text] };
}
