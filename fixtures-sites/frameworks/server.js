// One server for all three frameworks. It sends its URL to its parent. `FAULT` is `operation` or `refusal`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { initTRPC, TRPCError } from '@trpc/server';
import { createHTTPHandler } from '@trpc/server/adapters/standalone';
import { Server } from 'socket.io';

const refuses = process.env.FAULT === 'refusal';

const { router, procedure } = initTRPC.create({ isDev: false });
const mutation = procedure
  .input((input) => input)
  .mutation(() => {
    if (refuses) throw new TRPCError({ code: 'FORBIDDEN' });
    return { done: true };
  });
const trpc = createHTTPHandler({
  basePath: '/trpc/',
  router: router({
    history: { touch: procedure.mutation(() => null) },
    notes: { add: mutation, remove: mutation },
  }),
});

const server = createServer((request, response) =>
  (request.url.startsWith('/trpc/') ? trpc : pages)(request, response),
);
new Server(server).on('connection', (socket) => {
  for (const event of ['add', 'remove']) socket.on(event, (_note, ack) => ack({ done: !refuses }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

// SvelteKit reads its origin as it is imported.
process.env.ORIGIN = `http://127.0.0.1:${server.address().port}`;
const { handler: pages } = await import('./build/handler.js');
process.once('disconnect', () => process.exit());
process.send(process.env.ORIGIN);
