import { join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../../bin/node-version.js";
import { deploy, rehearse } from "./deploy.ts";
import { installedWrangler, readTarget } from "./wrangler.ts";

const { values } = parseArgs({ options: { "dry-run": { type: "boolean" } } });

// Without the `--` before it, npm keeps the option for itself and leaves only this trace.
if (values["dry-run"] || process.env.npm_config_dry_run) rehearse(installedWrangler, readTarget());
else deploy(installedWrangler, readTarget(), join(ROOT, ".cloudflare"));
