import { labelRequest } from '../../harness/meaning/writes.js';
import { toolOf } from '../../harness/baseline/declaration.js';
import { Normaliser } from '../../harness/baseline/observe/observed-call.js';
import { Secrets } from '../../harness/safety/secrets.js';

const SITE = 'http://notes.test';
const TEXTS = ['appeared', 'revealed', 'disappeared', 'overwritten', 'unchanged', 'hidden', 'fleeting'];
const UNSEEN = Object.fromEntries(
  [...TEXTS, 'fleetingLooks', 'looks', 'mainLooks', 'styles'].map((key) => [key, []]),
);

const named = (names = []) => names.map((name) => toolOf({ name, description: `The ${name} tool.` }));

function requestOf(line, input) {
  const [sent, answer] = line.split(' -> ');
  const [, method, path, status, body = null] = /^(\S+) (\S+) (\d+)(?: (.*))?$/s.exec(sent);
  const url = new URL(path, SITE).href;
  return labelRequest({ method, url, status: Number(status), body, answer }, input, SITE);
}

/** The run that a rule's fixture sketches, as a browser would have given it. */
export function runOf(sketch) {
  const {
    input = { text: 'Buy milk' },
    outcome = 'ok',
    value = { saved: true },
    lands,
    seen,
    sends = [],
  } = sketch;
  const tool = toolOf({ name: 'addNote', description: 'Adds a note.', ...sketch.tool });
  const effects = {
    requests: sends.map((line) => requestOf(line, input)),
    storage: [],
    dialogs: [],
    pageErrors: [],
    tools: [],
    ...sketch.effects,
    seen: {
      ...UNSEEN,
      changed: Boolean(seen && Object.keys(seen).some((key) => !/hidden|unchanged/.test(key))),
      ...seen,
    },
  };
  const navigation = lands ? { url: SITE + lands.path, status: lands.status } : null;
  const raw = outcome === 'threw' ? null : JSON.stringify(value);
  const call = { tool: tool.name, input, outcome, raw, value, error: null, navigation, effects };
  const normaliser = new Normaliser(SITE, new Secrets());
  const context = { tool, options: {}, by: 'person', url: SITE };
  Object.defineProperty(call, 'context', { value: context });
  return {
    journey: { name: 'note', path: '', steps: [{ call: tool.name, input, by: 'person' }] },
    startTools: [tool, ...named(sketch.before)],
    steps: [normaliser.observed(call, [tool, ...named(sketch.after ?? sketch.before)])],
    reloaded: sketch.reloaded && { reading: { texts: sketch.reloaded, states: [] }, answers: {} },
    state: sketch.state,
  };
}

/** The runs to record: the sketch twice, and an admin's start page if it names tools of one. */
export function runsOf(sketch, second = sketch) {
  const run = runOf(sketch);
  const admin = {
    journey: { name: 'start', path: '', profile: 'admin', steps: [] },
    first: { startTools: named(sketch.adminOnly), steps: [] },
  };
  return [{ journey: run.journey, first: run, second: runOf(second) }, ...(sketch.adminOnly ? [admin] : [])];
}
