const TYPE_CHECKS = { string: (value) => typeof value === 'string', integer: Number.isInteger };

function problemWith(value, rule) {
  if (!TYPE_CHECKS[rule.type](value)) return `must be of type ${rule.type}`;
  if (rule.enum && !rule.enum.includes(value)) return `must be one of ${rule.enum.join(', ')}`;
  if (value < rule.minimum || value > rule.maximum) return `must be from ${rule.minimum} to ${rule.maximum}`;
  if (value.length > rule.maxLength) return `must have at most ${rule.maxLength} characters`;
  return null;
}

/** Browsers hand a tool whatever the agent sent, so the page holds it to the schema. */
function checkInput(input, { properties, required }) {
  for (const [name, rule] of Object.entries(properties)) {
    if (input[name] === undefined && !required.includes(name)) continue;
    const problem = input[name] === undefined ? 'is required' : problemWith(input[name], rule);
    if (problem) throw new Error(`${name} ${problem}.`);
  }
}

export function register({ run, properties = {}, required = [], ...declaration }, signal) {
  const inputSchema = { type: 'object', properties, required };

  async function execute(input) {
    try {
      checkInput(input, inputSchema);
      return { content: [{ type: 'text', text: JSON.stringify(await run(input)) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: error.message }], isError: true };
    }
  }

  void document.modelContext?.registerTool({ ...declaration, inputSchema, execute }, { signal });
}
