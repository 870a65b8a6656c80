import { randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { searchCatalog } from './catalog.js';
import { findProduct, Refusal, Session } from './session.js';

const ROUTES = {
  'GET /api/products': ({ query }) => searchCatalog(query),
  'GET /api/products/:id': ({ id }) => findProduct(id),
  'GET /api/cart': ({ session }) => session.cart(),
  'POST /api/cart': ({ session, body }) => session.add(JSON.parse(body)),
  'DELETE /api/cart/:id': ({ session, id }) => session.remove(id),
  'POST /api/orders': ({ session }) => session.checkout(),
  'GET /api/orders': ({ session, user }) => session.history(user),
  'GET /api/orders/:id': ({ session, id, user }) => session.order(id, user),
  'POST /api/analytics': () => ({}),
  'POST /api/reset': ({ sessions }) => sessions.clear(),
};

/** A request handler for the shop's API, which leaves every other path to `sendFile`. */
export function createShopBackend(sendFile) {
  const sessions = new Map();

  return (request, response) => {
    const cookies = readCookies(request);
    const sessionId = cookies.session ?? randomUUID();
    if (!cookies.session) response.appendHeader('set-cookie', `session=${sessionId}; Path=/; HttpOnly`);
    if (!sessions.has(sessionId)) sessions.set(sessionId, new Session());

    if (request.url.startsWith('/api/')) {
      void answer(request, response, { sessions, session: sessions.get(sessionId), user: cookies.user });
    } else if (request.url === '/signin') {
      response.appendHeader('set-cookie', 'user=ada; Path=/');
      response.writeHead(303, { location: '/' }).end();
    } else {
      sendFile(request, response);
    }
  };
}

function readCookies(request) {
  const pairs = request.headers.cookie?.split(/;\s*/) ?? [];
  return Object.fromEntries(pairs.map((pair) => pair.split('=')));
}

async function answer(request, response, visitor) {
  const send = (status, value) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
  try {
    send(200, (await route(request, visitor)) ?? {});
  } catch (error) {
    send(error.status ?? 400, { error: error.message });
  }
}

async function route(request, visitor) {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const [resource, id] = pathname.split('/').slice(2);
  const handler = ROUTES[`${request.method} /api/${resource}${id === undefined ? '' : '/:id'}`];
  if (!handler) throw new Refusal(404, `There is no ${request.method} ${pathname}.`);
  return handler({
    ...visitor,
    id: id && decodeURIComponent(id),
    query: Object.fromEntries(searchParams),
    body: await text(request),
  });
}
