import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ROOT } from "../../bin/node-version.js";
import { Failure } from "../../cli/terminal/failure.ts";
import { CONFIG } from "./target.ts";

export interface Outcome {
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Wrangler asks questions only when it has the terminal, and then its output is shown and not returned. */
export type Wrangler = (args: string[], options?: { terminal: boolean }) => Outcome;

export const installedWrangler: Wrangler = (args, options) => {
  const command = [join(ROOT, "node_modules/wrangler/bin/wrangler.js"), ...args, "--config", CONFIG];
  const { status, error, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: options?.terminal ? "inherit" : "pipe",
  });
  if (error) throw error;
  return {
    ok: status === 0,
    stdout: stripVTControlCharacters(stdout ?? ""),
    stderr: stripVTControlCharacters(stderr ?? ""),
  };
};

function outputOf(args: string[], { ok, stdout, stderr }: Outcome): string {
  if (ok) return stdout;
  const advice = `\`wrangler ${args.join(" ")}\` failed. Put that right, then run the deploy again.`;
  throw new Failure(`${stdout}${stderr}\n${advice}`.trim());
}

export function run(wrangler: Wrangler, args: string[], options?: { terminal: boolean }): string {
  return outputOf(args, wrangler(args, options));
}

/** Undefined only where wrangler says `absent`. An outage or a lack of permission is no sign that a thing is missing. */
export function lookUp(wrangler: Wrangler, args: string[], absent: string): string | undefined {
  const outcome = wrangler(args);
  return !outcome.ok && outcome.stderr.includes(absent) ? undefined : outputOf(args, outcome);
}
