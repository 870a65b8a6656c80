import { frameNameOf, type Source, type Tool } from '../records/tool.js';
import { isObject, type Json } from '../util/json.js';
import { clip, plural, show } from '../util/text.js';
import { placeOf } from './evidence.js';
import { oneLine, printable } from './printable.js';
import { table } from './table.js';

function traitsOf(tool: Tool): string[] {
  const form = tool.autosubmit
    ? `${tool.method} form, autosubmits`
    : `${tool.method} form, waits for a person`;
  return [
    tool.kind === 'form' && form,
    tool.readOnly && 'read-only',
    tool.consequential && 'consequential',
    tool.untrustedContent && 'untrusted content',
    tool.debugging && 'debugging',
    tool.frame && `in the frame ${frameNameOf(tool)}`,
  ].filter((trait) => typeof trait === 'string');
}

function typeOf(schema: Json): string {
  if (!isObject(schema)) return 'any';
  const type = Array.isArray(schema.enum)
    ? schema.enum.map((value) => show(value)).join(' | ')
    : [schema.type ?? 'any']
        .flat()
        .map((one) => (typeof one === 'string' ? one : 'any'))
        .join(' | ');
  return clip(type, 60) + (schema.default === undefined ? '' : ` = ${show(schema.default, 30)}`);
}

function parameterLines({ inputSchema }: Tool): string[] {
  const { properties, required } = inputSchema ?? {};
  const rows = Object.entries(isObject(properties) ? properties : {}).map(([name, schema]) => [
    Array.isArray(required) && required.includes(name) ? name : `${name}?`,
    typeOf(schema),
  ]);
  return rows.length > 0 ? table(rows).split('\n') : [];
}

export function describeTools(tools: (Tool & { source?: Source })[], environment: string): string {
  const blocks = tools.map((tool) => {
    const traits = traitsOf(tool);
    const heading = [
      tool.name,
      traits.length > 0 && `(${traits.join(', ')})`,
      tool.source && placeOf(tool.source),
    ];
    const lines = [
      heading.filter(Boolean).join('  '),
      `  ${clip(oneLine(tool.description), 300)}`,
      ...parameterLines(tool).map((line) => `    ${line}`),
    ];
    return lines.map((line) => printable(line.replaceAll('\n', ' '))).join('\n');
  });
  return [...blocks, `${plural(tools.length, 'tool')}. ${environment}.`].join('\n\n');
}
