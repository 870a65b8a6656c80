import type { Rule } from '../rule.js';
import { listOf } from '../message-parts.js';

export const lateTool: Rule = {
  id: 'late-tool',
  severity: 'warning',
  needs: 'a longer look',
  finds:
    'A tool that is still missing `limits.toolDelayMs` after the page has loaded, and then appears by itself, on two visits. A page that calls `waitForToolsUntil` has told the agent to wait.',
  fix: 'Register the tool as the page loads, and let `execute` wait for what it needs.',
  example: `const loading = import('./editor.js');
document.modelContext?.registerTool({
  ...declaration,
  execute: async (input) => (await loading).run(input),
});`,
  check: ({ late, limits }) =>
    late.map(({ tool, afterMs }) => ({
      tool: tool.name,
      message: `It was missing ${limits.toolDelayMs / 1000} s after the page had loaded, and appeared after about ${(afterMs / 1000).toFixed(1)} s. An agent that lists the tools once, at the load, never sees it.`,
    })),
};

export const limitedReach: Rule = {
  id: 'limited-reach',
  severity: 'warning',
  needs: 'tools',
  finds:
    "A page whose tools are all forms or in frames. ChatGPT's built-in browser sees neither, so it gets no tool there.",
  fix: 'Also offer the main job as a script tool, registered by the top-level page.',
  example: `document.modelContext?.registerTool({
  name: 'searchFlights', description, inputSchema,
  execute: (input) => searchFlights(input), // What the form's submit handler calls.
});`,
  *check({ present: { tools }, late }) {
    const all = [...tools, ...late.map(({ tool }) => tool)];
    if (all.length === 0 || all.some(({ kind, frame }) => kind === 'script' && !frame)) return;
    const names = all.map(({ name, frame }) => `${name} (${frame ? 'in a frame' : 'a form'})`);
    yield {
      tool: null,
      message: `The page offers only ${listOf(names)}. ChatGPT's built-in browser sees no such tools, so it gets none here.`,
    };
  },
};
