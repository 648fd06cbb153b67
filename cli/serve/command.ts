import { type Command, InvalidArgumentError } from "commander";
import { examples } from "../help.ts";
import { DEFAULT_PORT, HOST } from "./address.ts";
import type { ServeOptions } from "./serve.ts";

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

export function addServe(program: Command): void {
  program
    .command("serve")
    .summary("run the leaderboard on this machine")
    .description(
      `Runs the site, the API and the scoring on ${HOST}. The organiser's token is TERMBOARD_ADMIN_TOKEN, ` +
        "or else one that is made at the first start and kept in the data folder.",
    )
    .option("--port <number>", "the port; 0 picks a free one", parsePort, DEFAULT_PORT)
    .option("--data <folder>", "where tasks, submissions and scores are kept", ".termboard")
    .option("--sample", "load a small illustrative task")
    .addHelpText("after", examples("termboard serve --sample", "termboard serve --port 8080 --data /srv/termboard"))
    .action(async (options: ServeOptions) => (await import("./serve.ts")).serve(options));
}
