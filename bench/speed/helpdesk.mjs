// The daily loop on the help desk, explored from its home page with three profiles.
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { findBrowser } from '../../dist/browser/find.js';
import { execute } from '../../dist/commands/execute.js';
import { Player } from '../../dist/journey/player.js';
import { boundsOf } from '../../dist/safety/allow.js';
import { withSession } from '../../dist/session/session.js';
import { helpdeskProject, onHelpdesk } from '../../fixtures-sites/helpdesk/project.js';
import { REDESIGNS } from '../../fixtures-sites/helpdesk/redesigns/index.js';
import { CLI, measured, timed } from './measure.mjs';

const placeOf = ({ config }) => ({
  cwd: dirname(config),
  env: { ...process.env, WEBMCP_BROWSER: findBrowser().path },
});

const run = (cli, command, project, edits = []) =>
  onHelpdesk(edits, (url) => measured([cli, command, url], placeOf(project), edits.length > 0 ? 1 : 0));

/** One run of each, since a recording takes minutes. */
export async function measureRecordAndCheck(cli) {
  const project = helpdeskProject();
  const record = await run(cli, 'record', project);
  const { journeys } = JSON.parse(readFileSync(project.baseline, 'utf8'));
  return { project, journeys, record, check: await run(cli, 'check', project) };
}

/** The time of the journeys' resets, page loads and calls, with nothing observed or compared. */
export function measureFloor({ project, journeys }) {
  const playAll = async (session) => {
    for (const { profile, steps } of journeys) {
      await session.visit({ profile }, async ({ webmcp }) => {
        const player = new Player(webmcp, { bounds: boundsOf(session.settings), secrets: session.secrets });
        await webmcp.tools({ settle: true });
        for (const step of steps) await player.play(step);
      });
    }
  };
  return onHelpdesk([], (url) =>
    timed(() => execute([url], project, (settings) => withSession(url, settings, playAll))),
  );
}

/** From a save to the verdict. */
export function measureWatch(project, tool) {
  return onHelpdesk([], async (url) => {
    const args = [CLI, 'check', url, '--watch', '--tool', tool];
    const child = spawn(process.execPath, args, { ...placeOf(project), stdio: ['ignore', 'ignore', 'pipe'] });
    const lines = on(createInterface(child.stderr), 'line', { close: ['close'] });
    const untilIdle = async () => {
      for (let line; !line?.startsWith('Waiting for a file'); ) {
        const { done, value } = await lines.next();
        if (done || value[0].startsWith('Error')) throw new Error(`The watch failed. ${value ?? ''}`);
        [line] = value;
      }
    };
    try {
      await untilIdle();
      writeFileSync(join(dirname(project.config), 'page.jsx'), tool);
      return await timed(untilIdle);
    } finally {
      if (child.kill()) await once(child, 'close');
    }
  });
}

export async function measureRedCheck(project, redesign) {
  const { edits } = REDESIGNS.find(({ name }) => name === redesign);
  return (await run(CLI, 'check', project, edits)).ms;
}
