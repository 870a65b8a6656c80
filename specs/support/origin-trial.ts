import { generateKeyPairSync, sign } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { findBrowser } from '../../harness/browser/find.js';

const keys = generateKeyPairSync('ed25519');
const publicKey = keys.publicKey.export({ type: 'spki', format: 'der' }).subarray(-32).toString('base64');

/** With it, Chromium trusts the tokens of `trialToken`. */
export const TRUST_FLAG = `--origin-trial-public-key=${publicKey}`;

/** A token for the URL's origin, which expires in so many days. */
export function trialToken(url, days, fields = {}, privateKey = keys.privateKey) {
  const expiry = Math.round(Date.now() / 1000 + days * 86_400);
  const json = Buffer.from(
    JSON.stringify({ origin: new URL(url).origin, feature: 'WebMCP', expiry, ...fields }),
  );
  const [version, length] = [Buffer.of(3), Buffer.alloc(4)];
  length.writeUInt32BE(json.length);
  const signature = sign(null, Buffer.concat([version, length, json]), privateKey);
  return Buffer.concat([version, signature, length, json]).toString('base64');
}

export const trialTag = (token) => `<meta http-equiv="origin-trial" content="${token}">`;

/** Writes a program that starts such a Chromium, and gives the environment in which a command uses it. */
export function trustingBrowser(folder, flags = '') {
  folder.write({ browser: `#!/bin/sh\nexec '${findBrowser().path}' '${TRUST_FLAG}' "$@" ${flags}\n` });
  chmodSync(folder.file('browser'), 0o755);
  return { WEBMCP_BROWSER: folder.file('browser') };
}
