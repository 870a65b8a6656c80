import assert from 'node:assert/strict';
import { CLI, node, timed, withFiles } from './measure.mjs';

/** A list of about 100 bytes a row. A break changes the price in every row. */
function pageOf({ rows, onScreen }, markUp) {
  return `<!doctype html><title>Bench</title><ul id="list"></ul><script>
    const items = Array.from({ length: ${rows} }, (_, n) => ({
      id: n + 1, name: 'Stoneware mug ' + (n + 1), price: (n % 90) + ${markUp}, maker: 'The pottery by the harbour', inStock: true,
    }));
    function execute() {
      if (${onScreen}) list.innerHTML = items.map(({ name, price }) => '<li><b>' + name + '</b> $' + price).join('');
      return { items };
    }
    document.modelContext.registerTool({ name: 'listItems', description: 'Lists the items.', execute });
  </script>`;
}

/** The time of `record` and a red `check`, as whole processes. */
export function measureRedRun(size) {
  const files = {
    'old.html': pageOf(size, 10),
    'new.html': pageOf(size, 11),
    'list.yaml': 'scenarios: [{ name: list, steps: [{ call: listItems }] }]',
  };
  return withFiles(files, (url, cwd) =>
    timed(async () => {
      await node([CLI, 'record', `${url}old.html`, '--no-explore', '--scenarios=list.yaml'], { cwd });
      const { stdout } = await node([CLI, 'check', `${url}new.html`, '--json'], { cwd }, 1);
      assert.equal(JSON.parse(stdout).changes[0].kind, 'result-changed');
    }),
  );
}
