/** Where to go after signing in or out: the `next` parameter if it is a page of this site, else the home page. */
export function returnPath({ searchParams, origin }: URL): string {
  const next = URL.parse(searchParams.get("next") ?? "/", origin);
  // A browser would read a path that starts with two slashes as another host.
  if (next?.origin !== origin || !/^\/(?!\/)/.test(next.pathname)) return "/";
  return next.pathname + next.search + next.hash;
}
