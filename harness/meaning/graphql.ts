import { createRequire } from 'node:module';
import type * as GraphQL from 'graphql';
import { isObject, type Json, type JsonObject } from '../util/json.js';
import { lazily } from '../util/lazily.js';

const require = createRequire(import.meta.url);
/** Only these two modules, and only once a body has a `query`: the whole package is slow to load. */
const graphql = lazily(
  () =>
    ({
      ...require('graphql/language/parser.js'),
      ...require('graphql/utilities/getOperationAST.js'),
    }) as Pick<typeof GraphQL, 'parse' | 'getOperationAST'>,
);

const OWN_KEYS = ['query', 'operationName', 'variables', 'extensions'];

export type GraphqlOperation = 'query' | 'mutation' | 'subscription';

function definitionIn({ query, operationName }: JsonObject): GraphQL.OperationDefinitionNode | undefined {
  if (typeof query !== 'string' || !query.includes('{')) return undefined;
  const { parse, getOperationAST } = graphql();
  try {
    const name = typeof operationName === 'string' && operationName !== '' ? operationName : undefined;
    return getOperationAST(parse(query), name) ?? undefined;
  } catch {
    return undefined;
  }
}

/** `{app}` parses, but is as likely a log filter or a template. */
function isOnlyNamesInBraces({ loc, selectionSet }: GraphQL.OperationDefinitionNode): boolean {
  return (
    loc?.start === selectionSet.loc?.start &&
    selectionSet.selections.every((one) => 'name' in one && !('selectionSet' in one && one.selectionSet))
  );
}

function operationIn(request: Json, url: string): GraphqlOperation | undefined {
  if (!isObject(request)) return undefined;
  const definition = definitionIn(request);
  if (!definition) return undefined;
  const type = `${definition.operation}` as const;
  // Beside other keys, a query is data, as in a form that saves one.
  const isData =
    Object.keys(request).some((key) => !OWN_KEYS.includes(key)) ||
    (Object.keys(request).length === 1 && isOnlyNamesInBraces(definition) && !/graphql|gql/i.test(url));
  return isData && type !== 'mutation' ? undefined : type;
}

/** What a parsed body asks of a GraphQL server, or undefined if it is no such request. A batch reads only if all of it does. */
export function graphqlOperationOf(body: Json, url = ''): GraphqlOperation | undefined {
  const operations = (Array.isArray(body) ? body : [body]).map((request) => operationIn(request, url));
  if (operations.includes('mutation')) return 'mutation';
  return operations.includes(undefined) ? undefined : operations[0];
}

/** A mutation's text as the fields that it calls, such as `addNote(text: $text)`. What it asks back changes no data. */
export function withoutSelections(body: Json): Json {
  if (Array.isArray(body)) return body.map(withoutSelections);
  const definition = isObject(body) && definitionIn(body);
  if (!definition) return body;
  const { operationName: _, query, ...rest } = body;
  const calls = definition.selectionSet.selections.map((field) => {
    const end = ('selectionSet' in field && field.selectionSet?.loc?.start) || field.loc?.end;
    return (query as string).slice(field.loc?.start, end).replace(/\s+/g, ' ').trim();
  });
  return { ...rest, query: calls.join(', ') };
}
