import type { Rule } from '../rule.js';
import { quoted, scriptName } from '../message-parts.js';

export const registrationFailed: Rule = {
  id: 'registration-failed',
  severity: 'error',
  needs: 'secure page',
  finds:
    'A rejected registration, also one that the page swallowed. A name used twice. A form whose tool the browser does not list.',
  fix: 'Give each tool a description and a name of its own, made of letters, digits, `_`, `-` and `.`. Abort the signal of a tool before you register it again.',
  *check({ diagnostics, present: { forms, tools, secure } }) {
    for (const { name, message, script } of diagnostics.flatMap((one) => one.failedRegistrations))
      yield { tool: name, message: `${scriptName(script)} could not register it: ${quoted(message)}` };

    const declared = forms.filter(({ toolname, tooldescription }) => secure && toolname && tooldescription);
    for (const { toolname: tool, frameUrl } of declared) {
      const twins = declared.filter((form) => form.toolname === tool && form.frameUrl === frameUrl);
      const listed = tools.filter(({ name }) => name === tool);
      if (twins.length > 1)
        yield { tool, message: `${twins.length} forms have this name, and the browser keeps one.` };
      else if (listed.length === 0)
        yield { tool, message: 'A form declares it, but the browser does not list it.' };
      else if (!listed.some(({ kind }) => kind === 'form'))
        yield {
          tool,
          message: "A form and a script both have this name, and the browser keeps the script's.",
        };
    }
  },
};

export const noFeatureDetection: Rule = {
  id: 'no-feature-detection',
  severity: 'error',
  needs: 'secure page',
  finds: 'The page throws as it loads when WebMCP is absent, on two visits, and not when it is there.',
  fix: 'Check for `document.modelContext` before you use it. Most visitors have no WebMCP.',
  check: ({ errorsWhenAbsent }) =>
    errorsWhenAbsent.map((error) => ({
      tool: null,
      message: `In a browser without WebMCP the page throws: ${quoted(error)}`,
    })),
};

export const hiddenContext: Rule = {
  id: 'hidden-context',
  severity: 'error',
  needs: 'secure page',
  finds:
    "A page that puts a `modelContext` of its own in the browser's place, and passes no tool on. A wrapper that does pass them on is fine. It shows only in a browser with native WebMCP.",
  fix: "Install a polyfill only when `document.modelContext` is missing, or have it pass each tool to the browser's `registerTool`.",
  *check({ diagnostics }) {
    if (diagnostics.some(({ hidesContext }) => hidesContext))
      yield {
        tool: null,
        message:
          "The page replaced the browser's document.modelContext with a store of its own. What it registers there never reaches the browser, so Chrome's agent gets none of those tools.",
      };
  },
};
