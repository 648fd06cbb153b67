/**
 * Every route and page, and who gets through. A row is `[route, who, request?]`, and a page's has no method.
 * `request(world, role)` gives `params`, `query`, a body, and in `or` the statuses besides success that a permitted
 * caller may get. Rows run in order, with the callers from least to most trusted.
 */
import taskRoutes from "./task-routes.ts";

const features = Object.values(import.meta.glob("./rows/*.ts", { eager: true, import: "default" }));

// The task's own routes come last, since they end by withdrawing, revoking and releasing.
export const ROWS = [...features.flat(), ...taskRoutes];
export const PAGES = ROWS.filter(([route]) => route.startsWith("/"));
export const ROUTES = ROWS.filter(([route]) => !route.startsWith("/"));
