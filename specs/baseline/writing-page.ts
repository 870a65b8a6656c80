import { pageWith } from '../support/server.js';
import { edited } from './support.js';

/** The page on which 308b642 recorded `writes-by-308b642.json`, with `[find, replace]` edits. */
export const writingPage = (edits) =>
  edited(
    pageWith(`
    const post = (body, path = '/api') => fetch(path, { method: 'POST', body: JSON.stringify(body) }).then(() => 'Done');
    tool('save', (i) => post({ event: 'save' }, '/api/collect').then(() => post({ text: i.text, intent: 'draft' })));
    tool('mutate', (i) => post({ query: 'mutation { addNote(text: $text) { id } }', variables: i }));
    tool('share', (i) => post({ note: { text: i.text, shared: false } }));
    tool('transfer', (i) => post({ from: i.from, to: i.to }));`),
    ...edits,
  );
