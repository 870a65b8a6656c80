import type { Browser } from 'playwright';
import type { RuntimeChoice } from '../records/tool.js';
import { HarnessError } from '../util/errors.js';

/** Which kinds of tool a browser lists by itself. */
export interface NativeSupport {
  scripts: boolean;
  forms: boolean;
}

/** Up to this version, a page can detect missing support by itself, so no command needs the probe. */
const NEWEST_TESTED_CHROMIUM = 158;

/** Answered by the harness itself, and a secure context. */
const PROBE_URL = 'http://localhost/';
const PROBE_PAGE = `<form toolname="form" tooldescription="A form."><input name="field"></form><script>
  window.listed = (async () => {
    await document.modelContext.registerTool({ name: 'script', description: 'A script.', execute() {} });
    const names = async () => (await document.modelContext.getTools()).map(({ name }) => name);
    // A browser takes a moment to notice a form.
    for (let looks = 0; looks < 100 && !(await names()).includes('form'); looks++)
      await new Promise((resolve) => setTimeout(resolve, 10));
    return await names();
  })().catch(() => []);
</script>`;

/** Offers the browser one tool of each kind, so that a tool which it cannot list is never blamed on a page. */
async function probeNativeSupport(browser: Browser): Promise<NativeSupport> {
  if (browser.browserType().name() !== 'chromium') return { scripts: false, forms: false };
  const context = await browser.newContext({
    offline: false,
    javaScriptEnabled: true,
    storageState: undefined,
    recordVideo: undefined,
  });
  try {
    const page = await context.newPage();
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: PROBE_PAGE }));
    await page.goto(PROBE_URL);
    const names = await page.evaluate<string[]>('listed');
    return { scripts: names.includes('script'), forms: names.includes('form') };
  } finally {
    await context.close();
  }
}

export function lackOfSupport({ scripts }: NativeSupport): HarnessError {
  const lack = scripts
    ? "This browser's native WebMCP lists no form tools, so a page's forms would seem to be missing"
    : 'This browser has no native WebMCP';
  return new HarnessError(
    `${lack}. Use Chrome 150 or later, started with WebMCP on, or choose the runtime "auto" or "polyfill".`,
  );
}

/** Settles which runtime the pages of one browser get. It probes the browser once at most. */
export class RuntimeChooser {
  #support: Promise<NativeSupport> | undefined;
  #unflagged: Promise<void> | undefined;

  constructor(readonly browser: Browser) {}

  support(): Promise<NativeSupport> {
    this.#support ??= probeNativeSupport(this.browser);
    return this.#support;
  }

  /** Returns `auto` if each page can choose for itself. It throws if `native` would miss script or form tools. */
  async runtimeFor<Choice extends RuntimeChoice | 'absent'>(choice: Choice): Promise<Choice | 'polyfill'> {
    if (choice === 'visitor') {
      await (this.#unflagged ??= this.#requireNoFlag());
      return choice;
    }
    if (choice === 'polyfill' || choice === 'absent' || (this.#isTested && !this.#support)) return choice;
    const found = await this.support();
    if (found.scripts && found.forms) return choice;
    if (choice === 'native') throw lackOfSupport(found);
    return 'polyfill';
  }

  /** A server, a wrapper script or the user's own arguments may bring the flag, which would hide a missing token. */
  async #requireNoFlag(): Promise<void> {
    if (!(await this.support()).scripts) return;
    // A browser that has shipped WebMCP needs neither flag nor token.
    const cdp = await this.browser.newBrowserCDPSession();
    const { commandLine } = await cdp.send('SystemInfo.getInfo').finally(() => cdp.detach());
    if (
      /--enable-(\S*features=\S*WebMCP|experimental-web-platform-features|blink-test-features)/.test(
        commandLine,
      )
    )
      throw new HarnessError(
        'This browser was started with WebMCP on, so it cannot show what a visitor gets. Start it without that flag.',
      );
  }

  get #isTested(): boolean {
    const { browser } = this;
    return (
      browser.browserType().name() === 'chromium' && parseInt(browser.version(), 10) <= NEWEST_TESTED_CHROMIUM
    );
  }
}
