import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startHelpdesk, storageStateFor } from './start.js';

const PROFILES = {
  admin: { storageState: 'admin.json' },
  member: { storageState: 'member.json' },
  phone: { storageState: 'admin.json', device: 'Pixel 7' },
};

/** Writes what a team would have beside the help desk, and gives the options for `record` and `check`. */
export function helpdeskProject({
  folder = mkdtempSync(join(tmpdir(), 'helpdesk-')),
  scenarios = false,
  live = false,
} = {}) {
  const config = {
    allow: 'all',
    ...(live ? { data: 'live' } : { reset: '/api/reset' }),
    // The scenarios are an admin's.
    profiles: scenarios ? { admin: PROFILES.admin } : PROFILES,
    scenarios: scenarios ? [fileURLToPath(new URL('scenarios.yaml', import.meta.url))] : [],
  };
  const files = {
    'admin.json': storageStateFor('admin'),
    'member.json': storageStateFor('member'),
    'webmcp.config.yaml': config,
  };
  for (const [name, value] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(value));
  return { config: join(folder, 'webmcp.config.yaml'), baseline: join(folder, 'webmcp.baseline.json') };
}

/** Runs the work on a server of its own, with these edits. */
export async function onHelpdesk(edits, work) {
  const { url, close } = await startHelpdesk({ edits });
  return await work(url).finally(close);
}
