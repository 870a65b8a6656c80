// Which page is it?

/** A URL's path and query, with its fragment if a router reads that, as in `#/cellar`. */
export function routeOfUrl(url: string): string {
  const { pathname = '', search = '', hash = '' } = URL.parse(url, 'http://localhost') ?? {};
  return pathname + search + (/^#[/!]/.test(hash) ? hash : '');
}

/** `/cellar` for `/#/cellar`, so that a route is known again after a move between hash routing and paths. */
export const withoutHashRouting = (route: string) => route.replace(/\/?#!?\//, '/');

/** The route with `*` for each id, so that `/orders/17` and `/orders/18` are pages of one kind. */
export function pageKindOf(route: string): string {
  return route.replace(/(?<=[/=])[^/?#&=]+(?=$|[/?#&])/g, (part) =>
    /\d/.test(part) && !/^v\d+$/.test(part) ? '*' : part,
  );
}
