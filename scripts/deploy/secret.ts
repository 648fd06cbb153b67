// Cloudflare never gives a secret back. So a token is on disk before it is sent, and a run that follows a failed one
// sends the same token.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type AdminToken, adminTokenFor } from "../../cli/serve/data-folder.ts";
import { Failure } from "../../cli/terminal/failure.ts";
import { namesIn } from "./resources.ts";
import { lookUp, type Wrangler } from "./wrangler.ts";

const SECRET = "ADMIN_TOKEN";
const SHORTEST_TOKEN = 32;

export function hasSecret(wrangler: Wrangler, worker: string): boolean {
  const secrets = lookUp(wrangler, ["secret", "list", "--format", "json"], `Worker "${worker}" not found.`);
  return secrets !== undefined && namesIn(secrets).includes(SECRET);
}

export function firstToken(folder: string): AdminToken {
  if (process.env.CI && !process.env.TERMBOARD_ADMIN_TOKEN?.trim()) {
    throw new Failure(
      "A token made in CI would be lost with its machine. Set TERMBOARD_ADMIN_TOKEN to one of your own.",
    );
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const admin = adminTokenFor(folder);
  if (admin.token.length < SHORTEST_TOKEN) {
    const place = admin.file ?? "TERMBOARD_ADMIN_TOKEN";
    throw new Failure(
      `The token in ${place} is too short for a public site. Give it ${SHORTEST_TOKEN} characters or more.`,
    );
  }
  return admin;
}

/** A file, because every user of the machine can read a command line. */
export function withSecretsFile(folder: string, token: string, use: (file: string) => void): void {
  const file = join(folder, "secrets.json");
  writeFileSync(file, JSON.stringify({ [SECRET]: token }), { mode: 0o600 });
  try {
    use(file);
  } finally {
    rmSync(file, { force: true });
  }
}
