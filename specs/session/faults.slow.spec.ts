import { chmodSync, readFileSync } from 'node:fs';
import { findBrowser } from '../../harness/browser/find.js';
import { expect, pageWith, test } from '../support/test.js';

const scenariosOf = (...names) =>
  JSON.stringify({ scenarios: names.map((name) => ({ name, steps: [{ call: name }] })) });

test("a page's fault fails its own scenario, and the others still run", async ({ cli, folder }) => {
  folder.write({
    'index.html': pageWith(`tool('spins', () => { for (;;); }); tool('silent', () => new Promise(() => {}));
      tool('closes', () => new Promise(() => close())); tool('fine', () => 1);`),
    'scenarios.json': scenariosOf('spins', 'silent', 'closes', 'fine'),
  });
  const { code, json } = await cli(['run', '.', 'scenarios.json', '--timeout', '2000', '--json']);
  expect(json.scenarios.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed', 'passed']);
  expect(code).toBe(1);
});

test("a machine's fault is exit 2, never a pass or a change", async ({ cli, folder, serve }) => {
  const fine = (_, response) => response.end('{}');
  const server = await serve({
    '/': pageWith(
      `for (const name of ['first', 'last']) tool(name, () => fetch(name).then(() => 'fine', () => 'offline'));`,
    ),
    '/first': fine,
    '/last': fine,
  });
  folder.write({
    browser: `#!/bin/sh\necho $$ > pid\nexec '${findBrowser().path}' "$@"\n`,
    'webmcp.config.yaml': 'browser: ./browser\nworkers: 1',
    'scenarios.json': scenariosOf('first', 'last'),
  });
  chmodSync(folder.file('browser'), 0o755);
  const read = (name) => readFileSync(folder.file(name), 'utf8');
  expect((await cli(['record', server.url, '--scenarios', 'scenarios.json', '--no-explore'])).code).toBe(0);
  const baseline = read('webmcp.baseline.json');

  const faults = [
    [
      () => process.kill(Number(read('pid')), 'SIGKILL'),
      'The browser crashed or was closed',
      ['run', server.url, 'scenarios.json'],
    ],
    [
      () => process.kill(Number(read('pid')), 'SIGKILL'),
      'The browser crashed or was closed',
      ['check', server.url],
    ],
    [(request) => request.socket.destroy(), 'The server stopped answering', ['check', server.url]],
  ];
  for (const [fault, message, args] of faults) {
    server.routes['/first'] = fault;
    server.requests.length = 0;
    expect(await cli(args), args[0]).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
    expect(
      server.requests.map(({ url }) => url),
      args[0],
    ).toContain('/last');
  }

  server.routes['/first'] = server.close;
  expect((await cli(['check', server.url, '--update'])).code).toBe(2);
  expect(read('webmcp.baseline.json')).toBe(baseline);
});
