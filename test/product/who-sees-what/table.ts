/**
 * Every route and page, and who gets through. A row is `[route, who, request?]`, and a page's has no method.
 * `request(world, role)` gives `params`, `query`, a body, and in `or` the statuses besides success that a permitted
 * caller may get. Rows run in order, and those that write take the callers from least to most trusted.
 */
import taskRoutes, { FIRST_ROWS } from "./task-routes.ts";

const features = Object.values(import.meta.glob("./rows/*.ts", { eager: true, import: "default" }));

// The task's own routes come last, since they end by withdrawing, revoking and releasing.
export const ROWS = [...FIRST_ROWS, ...features.flat(), ...taskRoutes];
export const isRead = ([route]) => /^(GET |\/)/.test(route);
/** These are asked again of each public test set. */
export const SET_ROWS = ROWS.filter((row) => isRead(row) && /\{set\}|submissions\/\{id\}/.test(row[0]));
export const PAGES = ROWS.filter(([route]) => route.startsWith("/"));
export const ROUTES = ROWS.filter(([route]) => !route.startsWith("/"));
