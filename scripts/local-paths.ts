import { globSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../bin/node-version.js";

/** Named, because a checkout's path alone may also be the start of a route, as `/tasks` is. */
const IN_CHECKOUT = ["site/", "node_modules/", ".astro/", "wrangler.toml"];

/** Astro and Wrangler write the checkout's path into the Worker. Nothing opens those paths: they serve as names. */
export function removeLocalPaths(server: string): void {
  const roots = new Set([pathToFileURL(ROOT).pathname, ROOT]);
  for (const name of globSync(["**/*.mjs", "wrangler.json"], { cwd: server })) {
    const path = join(server, name);
    let text = readFileSync(path, "utf8");
    for (const root of roots) {
      for (const part of IN_CHECKOUT) text = text.replaceAll(`${root}/${part}`, `/termboard/${part}`);
    }
    writeFileSync(path, text);
  }
}
