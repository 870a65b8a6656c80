import { kindOfField } from '../meaning/fields.js';
import { describesAnId, namesAnId } from '../meaning/ids.js';
import { says } from '../meaning/lexicon.js';
import { roleOf } from '../meaning/tool-roles.js';
import type { Tool } from '../records/tool.js';
import type { JsonObject } from '../util/json.js';

/** A parameter that needs a value. */
export interface Wanted {
  name: string;
  tool: string;
  description: string;
  isId: boolean;
  /** Its tool takes back what another did. */
  undoes: boolean;
}

export function wantedBy(tool: Tool, name: string, schema: JsonObject): Wanted {
  const description = typeof schema.description === 'string' ? schema.description : '';
  // "Text in the id or the subject" describes no id.
  const isId = !kindOfField(name) && !says(name, 'searchFields') && describesAnId(description);
  return {
    name,
    tool: tool.name,
    description,
    isId: isId || namesAnId([name]),
    undoes: roleOf(tool) === 'undoes',
  };
}
