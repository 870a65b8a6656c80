import { findBrowser, installedBrowsers } from '../browser/find.js';
import { browserName } from '../browser/launch.js';
import type { Settings } from '../config/settings.js';
import { runtimeChoice } from '../driver/options.js';
import { describeDiagnosis, type Diagnosis } from '../report/diagnosis.js';
import { Host } from '../session/host.js';
import { messageOf } from '../util/errors.js';
import { type Answer, answerOf, execute } from './execute.js';
import type { CommandOptions } from './options.js';

/** Starts the browser that a run would use, and finds out what it offers. It contacts no model. */
async function diagnose(settings: Settings): Promise<Diagnosis> {
  const { OPENAI_API_KEY, OPENAI_BASE_URL } = process.env;
  const found: Diagnosis = {
    ok: false,
    node: process.version,
    installed: installedBrowsers(),
    chosen: null,
    browser: null,
    runtime: null,
    native: null,
    model: {
      name: settings.model ?? null,
      keySet: Boolean(OPENAI_API_KEY),
      server: URL.parse(OPENAI_BASE_URL ?? '')?.origin ?? null,
    },
    error: null,
  };
  const host = new Host(settings);
  try {
    if (!settings.connect) found.chosen = findBrowser(settings.browser);
    found.browser = browserName(await host.browser());
    const chooser = await host.chooser();
    found.native = await chooser.support();
    const runtime = await chooser.runtimeFor(runtimeChoice(settings.runtime));
    return {
      ...found,
      ok: true,
      runtime: runtime === 'polyfill' ? runtime : found.native.scripts ? 'native' : null,
    };
  } catch (error) {
    return { ...found, error: { message: messageOf(error) } };
  } finally {
    await host.close();
  }
}

export function doctorCommand(options: CommandOptions): Promise<Answer<Diagnosis>> {
  return execute([], options, async (settings, outlet) => {
    const answer = answerOf(outlet, await diagnose(settings), describeDiagnosis);
    return { ...answer, fault: answer.result.error?.message };
  });
}
