import type { Runtime } from '../../records/tool.js';
import { isObject, type JsonObject, parseIfJson } from '../../util/json.js';
import { hash } from '../hash.js';
import type { Listed } from '../protocol.js';
import { pause } from '../work/background.js';
import { describeError } from '../work/errors.js';
import { contextOfDocument, type Handle, type ModelContext } from './api.js';
import { diagnostics } from './diagnostics.js';
import { formAttribute, methodOf, submitButtons, toolForms } from './forms.js';
import type { Registration, Registrations } from './registrations.js';
import { toolChanges, toolsChanged, toolsVersion } from './state.js';

/** Browsers take a moment to notice a form. One that they have not listed by then is invalid. */
const FORM_LAG_MS = 250;

export interface CatalogueEntry extends Listed {
  context: ModelContext;
  handle: Handle;
  form: HTMLFormElement | undefined;
}

function schemaOf(given: unknown): JsonObject | null {
  const schema = parseIfJson(typeof given === 'string' ? given : (JSON.stringify(given) ?? ''));
  return isObject(schema) ? schema : null;
}

function describe(
  context: ModelContext,
  handle: Handle,
  forms: Map<string, HTMLFormElement>,
  registration: Registration | undefined,
): CatalogueEntry {
  const annotations = registration?.annotations ?? handle.annotations;
  const form = registration ? undefined : forms.get(handle.name);
  const tool: Listed['tool'] = {
    name: handle.name,
    title: handle.title || null,
    description: handle.description,
    inputSchema: schemaOf(handle.inputSchema),
    outputSchema: schemaOf(handle.outputSchema ?? registration?.outputSchema),
    // Browsers take "false" for true. Only a real boolean lets a tool run unasked.
    readOnly: annotations?.readOnlyHint === true,
    consequential: Boolean(annotations?.consequentialHint),
    untrustedContent: Boolean(annotations?.untrustedContentHint),
    debugging: Boolean(annotations?.debugging),
    kind: form ? 'form' : 'script',
    autosubmit: form !== undefined && formAttribute(form, 'toolautosubmit') !== null,
    method: form ? methodOf(form, submitButtons(form)[0]) : null,
  };
  return { tool, stamp: hash(JSON.stringify(tool)), stack: registration?.stack, context, handle, form };
}

function membersOf(context: Partial<ModelContext> | undefined): Partial<ModelContext> {
  return { registerTool: context?.registerTool, getTools: context?.getTools };
}

/** This document's tools, read again only when they may have changed. */
export class Catalogue {
  #entries = new Map<string, CatalogueEntry>();
  #version: string | null = null;
  #formNames = '';
  /** The runtime's own members, from before the page could replace them. */
  readonly #original: Partial<ModelContext>;

  constructor(
    readonly context: ModelContext | undefined,
    readonly registrations: Registrations,
    readonly runtime: Runtime | null,
  ) {
    this.#original = membersOf(context);
  }

  /** The page put an implementation in the runtime's place, and that keeps its tools to itself. */
  async isHidden(): Promise<boolean> {
    const context = contextOfDocument();
    if (!this.#isReplaced) return false;
    if (typeof context?.getTools !== 'function' || context.getTools === this.#original.getTools) return true;
    // A wrapper that passes tools on may have been given none.
    const listed = await Promise.race([context.getTools(), pause(FORM_LAG_MS)]).catch(() => []);
    return Array.isArray(listed) && listed.some(({ name }) => !this.#entries.has(name));
  }

  get #isReplaced(): boolean {
    const { registerTool, getTools } = membersOf(contextOfDocument());
    const isOriginal = registerTool === this.#original.registerTool && getTools === this.#original.getTools;
    return this.context !== undefined && !isOriginal && this.registrations.all().length === 0;
  }

  /** With `checkForms`, it also waits for the browser to catch up with the forms in the DOM. */
  async read(checkForms: boolean): Promise<{ version: string; entries: Map<string, CatalogueEntry> }> {
    const pageContext = this.#pageContext();
    // A page's own implementation does not tell the harness of changes.
    if (pageContext) toolsChanged();
    if (checkForms) await this.#awaitForms();
    if (this.#version !== toolsVersion()) await this.#refresh(pageContext ?? this.context);
    return { version: this.#version ?? '', entries: this.#entries };
  }

  /** Chrome's own agent gets none of such an implementation's tools, so they count only beside the polyfill. */
  #pageContext(): ModelContext | undefined {
    const context = contextOfDocument();
    return this.runtime === 'polyfill' && this.#isReplaced && typeof context?.getTools === 'function'
      ? context
      : undefined;
  }

  async #awaitForms(): Promise<void> {
    const names = [...toolForms().keys()];
    if (names.join() === this.#formNames) return;
    const dropped = this.#formNames
      .split(',')
      .filter((name) => !names.includes(name) && !this.registrations.get(name));
    const deadline = performance.now() + FORM_LAG_MS;
    const agrees = () =>
      names.every((name) => this.#entries.has(name)) && !dropped.some((name) => this.#entries.has(name));
    do {
      await this.#refresh(this.context);
    } while (
      !agrees() &&
      performance.now() < deadline &&
      (await toolChanges.until(() => this.#version !== toolsVersion(), deadline - performance.now()))
    );
    this.#formNames = names.join();
  }

  async #refresh(context: ModelContext | undefined): Promise<void> {
    const version = toolsVersion();
    const entries = new Map<string, CatalogueEntry>();
    try {
      const { getTools } = this.runtime === 'native' ? this.#original : membersOf(context);
      const handles = (await getTools?.call(context)) ?? [];
      const forms = toolForms();
      // Native listings include other frames' tools. Each frame reports its own.
      for (const handle of handles.filter((one) => (one.window ?? one.source ?? window) === window)) {
        if (context)
          entries.set(handle.name, describe(context, handle, forms, this.registrations.get(handle.name)));
      }
    } catch (error) {
      diagnostics.listingError = `${(error as Error).name}: ${describeError(error).message}`;
    }
    this.#entries = new Map([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));
    this.#version = version;
  }
}
