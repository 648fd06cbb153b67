import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_PORT, HOST } from "../../client/address.ts";
import { examples } from "../../terminal/options.ts";
import type { ServeOptions } from "./serve.ts";

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InvalidArgumentError("Give an address with no path, such as https://termboard.example.org.");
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
    .option("--public-url <url>", "the address at which a reverse proxy serves it", parsePublicUrl)
    .option("--trust-proxy", "take the visitor's address from the last entry of X-Forwarded-For")
    .addHelpText(
      "after",
      examples(
        "termboard serve --sample",
        "termboard serve --port 8080 --data /srv/termboard",
        "termboard serve --public-url https://termboard.example.org --trust-proxy",
      ),
    )
    .action(async (options: ServeOptions) => (await import("./serve.ts")).serve(options));
}
