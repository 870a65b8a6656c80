import assert from 'node:assert/strict';
import { CLI, node, timed, withFiles } from './measure.mjs';

const TOOLS = 100;
const LINKS_PER_PAGE = 5;

/** Letters only, since paths that differ in a digit are taken for one kind of page. */
const nameOf = (n) =>
  n === 0 ? 'index' : `page-${String(n).replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;

/** The pages form a tree, and share out the tools. */
function pageAt(n, pages) {
  const links = Array.from({ length: LINKS_PER_PAGE }, (_, child) => n * LINKS_PER_PAGE + child + 1)
    .filter((child) => child < pages)
    .map((child) => `<a href="/${nameOf(child)}.html">${nameOf(child)}</a>`);
  return `<!doctype html><title>Bench</title><a href="/">Home</a> ${links.join(' ')}<script>
    for (let n = ${n % TOOLS}; n < ${TOOLS}; n += ${pages})
      document.modelContext.registerTool({ name: 'get' + n, description: 'Gives a number.', execute: () => n });
  </script>`;
}

/** The time of `map`, as a whole process, on a site with 100 tools whose pages are all of different kinds. */
export function measureMap(pages) {
  const files = Array.from({ length: pages }, (_, n) => [`${nameOf(n)}.html`, pageAt(n, pages)]);
  return withFiles(Object.fromEntries(files), (url, cwd) =>
    timed(async () => {
      const { stdout } = await node([CLI, 'map', url, '--pages', String(pages), '--json'], { cwd });
      const found = JSON.parse(stdout).pages;
      assert.equal(found.length, pages);
      assert.equal(new Set(found.flatMap(({ tools }) => tools)).size, TOOLS);
    }),
  );
}
