import { answer, expect, test } from './test.js';

test('a call tells what it did, and not what the page does anyway', async ({ open, webmcp }) => {
  const { url } = await open(
    `localStorage.setItem('old', '1');
     setInterval(() => {
       fetch('/poll', { method: 'POST' });
       localStorage.setItem('tick', performance.now());
       clock.textContent = performance.now();
     }, 20);
     tool('idle', () => new Promise((resolve) => setTimeout(resolve, 100)));
     tool('busy', () => {
       localStorage.setItem('cart', '1');
       localStorage.removeItem('old');
       sessionStorage.step = '2';
       document.cookie = 'seen=1';
       fetch('/cart', { method: 'POST', body: '{"id":1}' }).then(() => setTimeout(() => {
         const request = new XMLHttpRequest();
         request.open('GET', '/missing');
         request.onload = () => {
           out.textContent = 'Saved';
           tool('undo', () => 1);
           Promise.reject(new Error('Lost promise'));
           throw new Error('Late fault');
         };
         request.send();
       }, 50));
       return 'at once';
     });`,
    '<p id="clock"></p><p id="out"></p>',
    { '/poll': answer(204), '/cart': answer(201, { 'set-cookie': 'session=abc; HttpOnly' }) },
  );
  expect((await webmcp.call('idle')).effects).toMatchObject({
    requests: [],
    storage: [],
    dialogs: [],
    pageErrors: [],
    tools: ['busy', 'idle'],
    seen: { changed: false },
  });

  const { effects } = await webmcp.call('busy');
  const parsed = { fields: { id: 1 }, response: {}, late: true };
  expect(effects.requests).toEqual([
    { method: 'POST', url: `${url}cart`, status: 201, writes: true, body: '{"id":1}', ...parsed },
    { method: 'GET', url: `${url}missing`, status: 404, writes: false, body: null },
  ]);
  expect(effects.storage.map(({ action, area, key }) => `${action} ${area} ${key}`).sort()).toEqual([
    'remove local old',
    'set cookie seen',
    'set cookie session',
    'set local cart',
    'set session step',
  ]);
  expect(effects.pageErrors).toEqual(['Late fault', 'Lost promise']);
  expect(effects.tools).toEqual(['busy', 'idle', 'undo']);
  expect(effects.seen).toMatchObject({ changed: true, appeared: ['Saved'] });
});

test('a write to IndexedDB is waited for', async ({ open, webmcp }) => {
  await open(`tool('save', () => {
    const opening = indexedDB.open('shop');
    opening.onupgradeneeded = () => opening.result.createObjectStore('carts');
    opening.onsuccess = () => opening.result.transaction('carts', 'readwrite').objectStore('carts').put(1, 'a');
  });`);
  expect((await webmcp.call('save')).effects.storage).toEqual([
    { area: 'indexedDB', key: 'carts', action: 'set' },
  ]);
});

test('an animation is seen as it leaves the page, whether or not it still runs', async ({ open, webmcp }) => {
  await open(
    `tool('pop', ({ fill }) => {
      preview.animate([{ scale: 1 }, { scale: 2 }], { duration: 60_000, fill });
    });
    tool('tint', () => { preview.style.background = 'teal'; });
    tool('end', () => preview.getAnimations().forEach((animation) => animation.finish()));`,
    '<div id="preview" style="width: 60px; height: 60px; background: #8884; transition: background 60s"></div>',
  );
  expect((await webmcp.call('tint')).effects.seen.looks).toEqual(['colour']);
  expect((await webmcp.call('end')).effects.seen.changed).toBe(false);
  expect((await webmcp.call('pop', { fill: 'none' })).effects.seen.looks).toEqual([]);
  expect((await webmcp.call('pop', { fill: 'forwards' })).effects.seen.looks).toEqual(['larger']);
});

test("looking at a large page is not charged to the tool's timeout", async ({ open, webmcp }) => {
  // The page makes the harness's first look slow, as a far larger one would.
  await open(
    `let isSlow = true;
     const { checkVisibility } = Element.prototype;
     Element.prototype.checkVisibility = function (...args) {
       for (const end = Date.now() + 3200; isSlow && Date.now() < end; );
       isSlow = false;
       return checkVisibility.apply(this, args);
     };
     tool('note', async () => (note.textContent = await new Promise((resolve) => setTimeout(resolve, 0, 'Noted'))));
     tool('never', () => new Promise(() => {}));`,
    `<p id="note"></p>${'<p>Row</p>'.repeat(4000)}`,
  );
  expect((await webmcp.call('note', {}, { timeout: 2000 })).effects.seen.appeared).toEqual(['Noted']);
  expect(await webmcp.attempt('never', {}, { timeout: 100 })).toHaveOutcome('timed-out');
});

test('a toast that takes the place of one with the same words is not taken for no change', async ({
  open,
  webmcp,
}) => {
  await open(
    `tool('save', () => toasts.replaceChildren(Object.assign(document.createElement('p'), { textContent: 'Saved' })));
     tool('idle', () => 1);`,
    '<div id="toasts" role="status"></div>',
  );
  await webmcp.call('save');
  expect((await webmcp.call('idle')).effects.seen.fleeting).toEqual([]);
  expect((await webmcp.call('save')).effects.seen.fleeting).toEqual(['Saved']);
});
