// The daily loop on the help desk, explored from its home page with three profiles.
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { findBrowser } from '../../dist/browser/find.js';
import { execute } from '../../dist/commands/execute.js';
import { Player } from '../../dist/journey/player.js';
import { withSession } from '../../dist/session/session.js';
import { helpdeskProject, onHelpdesk } from '../../fixtures-sites/helpdesk/project.js';
import { REDESIGNS } from '../../fixtures-sites/helpdesk/redesigns/index.js';
import { CLI, measured, timed } from './measure.mjs';

/** Each loses what many calls show, so that a check has the most to wait for. */
const BREAKS = ['push no longer drawn', 'search no longer navigates'];
/** The tools with the fewest and the most steps in their journeys. */
const WATCHED = ['postTeamNote', 'addComment'];

const placeOf = ({ config }) => ({
  cwd: dirname(config),
  env: { ...process.env, WEBMCP_BROWSER: findBrowser().path },
});

const run = (cli, command, project, edits = []) =>
  onHelpdesk(edits, (url) => measured([cli, command, url], placeOf(project), edits.length > 0 ? 1 : 0));

async function recordAndCheck(cli) {
  const project = helpdeskProject();
  const record = await run(cli, 'record', project);
  const { journeys } = JSON.parse(readFileSync(project.baseline, 'utf8'));
  return { project, journeys, record, check: await run(cli, 'check', project) };
}

/** The time of the journeys' resets, page loads and calls, with nothing observed or compared. */
function floorOf({ project, journeys }) {
  const playAll = async (session) => {
    for (const { profile, steps } of journeys) {
      await session.visit({ profile }, async ({ webmcp }) => {
        const player = new Player(webmcp, { bounds: { allow: 'all' }, secrets: session.secrets });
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
function watch(project, tool) {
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

/** One run of each, since the release's recording alone takes a quarter of an hour. `released` is a built checkout. */
export async function measureHelpdesk(released) {
  const theirs = await recordAndCheck(join(resolve(released), 'dist/cli/main.js'));
  const ours = await recordAndCheck(CLI);
  const [red, watched] = [{}, {}];
  for (const { name, edits } of REDESIGNS.filter((one) => BREAKS.includes(one.name)))
    red[name] = (await run(CLI, 'check', ours.project, edits)).ms;
  for (const tool of WATCHED) watched[tool] = await watch(ours.project, tool);
  return { ours, theirs, red, watched, floor: await floorOf(ours) };
}
