// Declarations and results change, and every earlier call still works.
import { edit } from '../edit.js';

export default [
  {
    name: 'new tool to claim a ticket',
    label: 'harmless',
    why: 'claimTicket is added beside the others.',
    edits: [
      ...edit('app/(desk)/tickets/[id]/page.jsx', ['agents={agents}', 'agents={agents} selfId={user.id}']),
      ...edit(
        'components/ticket-properties.jsx',
        [
          'export function TicketProperties({ ticket, agents })',
          `const claimTicketTool = {
  name: 'claimTicket',
  description: 'Assign the ticket on this page to the signed-in agent.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: false },
};

export function TicketProperties({ ticket, agents, selfId })`,
        ],
        [
          'useTool(updateTicketTool, update);',
          'useTool(updateTicketTool, update);\n  useTool(claimTicketTool, () => update({ assignee: selfId }));',
        ],
      ),
    ],
  },
  {
    name: 'optional parameter and more choices',
    label: 'harmless',
    why: 'getTicket can leave out internal notes, and there are more time zones. The defaults are as before.',
    edits: [
      ...edit('tools/ticket.js', [
        "its comments.',\n  inputSchema: { type: 'object', properties: {} },",
        `its comments.',
  inputSchema: {
    type: 'object',
    properties: { publicOnly: { type: 'boolean', default: false, description: 'Leave out internal notes.' } },
  },`,
      ]),
      ...edit('components/ticket-properties.jsx', [
        '() => getJson(`/tickets/${ticket.id}`)',
        "({ publicOnly }) => getJson(`/tickets/${ticket.id}${publicOnly ? '?public' : ''}`)",
      ]),
      ...edit(
        'app/api/tickets/[id]/route.js',
        ['_request', 'request'],
        [
          'listComments(ticket.id)',
          "listComments(ticket.id).filter(({ internal }) => !(internal && request.nextUrl.searchParams.has('public')))",
        ],
      ),
      ...edit('lib/options.js', [
        "'Asia/Tokyo'",
        "'Australia/Sydney': 'Sydney',\n  'Asia/Kolkata': 'Kolkata',\n  'Asia/Tokyo'",
      ]),
    ],
  },
  {
    name: 'schemas generated with no extra properties',
    label: 'harmless',
    why: 'A generator adds $schema and additionalProperties: false. Every declared input is still valid.',
    edits: edit('hooks/use-tool.js', [
      '...definition,',
      `...definition,
      inputSchema: {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        ...definition.inputSchema,
        additionalProperties: false,
      },`,
    ]),
  },
  {
    name: 'results gain fields and new ids',
    label: 'harmless',
    why: 'Results also carry an API version and links, and new comments get ids of another shape.',
    edits: [
      ...edit('lib/reply.js', ['ok: true, ...data', "apiVersion: '2', ok: true, ...data"]),
      ...edit('app/api/tickets/route.js', [
        'total: tickets.length, tickets }',
        "tickets: tickets.map((ticket) => ({ url: '/tickets/' + ticket.id, ...ticket })), total: tickets.length }",
      ]),
      ...edit('lib/store/comments.js', [
        'id: randomUUID()',
        "id: 'cmt_' + randomUUID().replaceAll('-', '').slice(0, 14)",
      ]),
    ],
  },
];
