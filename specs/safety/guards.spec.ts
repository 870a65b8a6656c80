import { loadConfig } from '../../harness/config/settings.js';
import { readResult } from '../../harness/driver/result.js';
import { whyDenied } from '../../harness/safety/allow.js';
import { validate } from '../../harness/schema/validate.js';
import { expect, test } from '../support/test.js';

const DENY = 'deny: [deleteAccount]\n';

test('a config under another name is read, or refused by name', ({ folder }) => {
  let count = 0;
  const load = (files) => {
    const own = String(count++);
    folder.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`${own}/${name}`, text])));
    return loadConfig(undefined, folder.file(own));
  };
  expect(load({ 'webmcp.config.yml': DENY }).deny).toEqual(['deleteAccount']);
  expect(() => load({ 'webmcp.config.yml': DENY, 'webmcp.config.yaml': '' })).toThrow(
    /Both .*yaml and .*yml/,
  );
  const misnamed = {
    'webmcp.yaml': DENY,
    '.webmcprc': DENY,
    'webmcp.confg.yaml': DENY,
    'WebMCP-config.yml': DENY,
    'webmcp-harness.config.yaml': DENY,
    'webmcp.config.yaml.txt': DENY,
    'webmcp.config.json': '{"deny": ["deleteAccount"]}',
    'webmcp.config.ts': `export default { deny: ['deleteAccount'] };`,
  };
  for (const [name, text] of Object.entries(misnamed))
    expect(() => load({ [name]: text }), name).toThrow(`${name} has a "deny" list`);
  // The app's own files, and copies that were put aside.
  expect(load({ 'webmcp.config.ts': 'export const tools = [];', 'webmcp.config.yaml.bak': DENY })).toEqual(
    {},
  );
});

test('merge markers and no-break spaces are named as the cause', ({ folder }) => {
  const load = (text) => {
    folder.write({ 'webmcp.config.yaml': text });
    return loadConfig(undefined, folder.path);
  };
  expect(() => load(`allow: read\n<<<<<<< HEAD\n${DENY}=======\ndeny: []\n>>>>>>> other\n`)).toThrow(
    /yaml:2: .*merge conflict marker/,
  );
  const pasted = [
    'deny:\u00a0[deleteAccount]',
    'deny:\n\u00a0\u00a0- deleteAccount',
    'deny:\n  -\u00a0deleteAccount',
    'deny: [pay,\u00a0deleteAccount]',
    'deny: [deleteAccount\u00a0]',
  ];
  for (const text of pasted) expect(() => load(text), text).toThrow('no-break space');
  expect(load(`# <<<<<<< A\u00a0\nreset: "echo 5:\u00a0kg"`).reset).toBe('echo 5:\u00a0kg');
});

test('a deny entry that names no tool holds back its near namesakes', () => {
  const seen = ['deleteAccount', 'deleteAccounts', 'getAccount', 'listNotes'].map((name) => ({ name }));
  const heldBy = (entry) => seen.map(({ name }) => name).filter((name) => whyDenied(name, [entry], seen));
  for (const entry of ['deleteAcount', 'accountDelete', 'deleteAcc'])
    expect(heldBy(entry), entry).toEqual(['deleteAccount', 'deleteAccounts']);
  for (const entry of ['deleteAccount', 'delete_account', 'DeleteAccount'])
    expect(heldBy(entry), entry).toEqual(['deleteAccount']);
  expect(heldBy('deleteAccuont')).toContain('deleteAccount');
  expect(heldBy('checkout')).toEqual([]);
  expect(whyDenied('deleteAccount', ['deleteAcount'], seen)).toContain(
    '"deleteAcount" and no tool has that name',
  );
});

test('isError: false outranks a text that starts with "Error"', () => {
  const refused = (text, rest) =>
    readResult(JSON.stringify({ content: [{ type: 'text', text }], ...rest })).refused;
  expect(refused('Error 404 means that a page is missing.', { isError: false })).toBe(false);
  expect(refused('Error 404 means that a page is missing.')).toBe(true);
  expect(refused('{"success":false}', { isError: false })).toBe(true);
});

test("a URL format accepts what zod's z.url() does", async () => {
  const { z } = await import('zod');
  const schema = z.toJSONSchema(z.url());
  const texts = [
    'https://shop.test/?filter[size]=m',
    'https://müller.test/größe',
    'https://shop.test/a b?q={x}|y',
    'mailto:someone@shop.test',
    'shop.test',
    '/cart',
    '',
  ];
  for (const text of texts)
    expect(validate(schema, text).length === 0, text).toBe(z.url().safeParse(text).success);
});
