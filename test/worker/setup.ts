// Vitest runs this before each test file. The files share an isolate, because importing the Worker takes longer than
// most of them do, so each one gets empty storage here. Only the Worker's caches carry over, as they do in production.
import { applyD1Migrations, reset } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeAll, vi } from "vitest";
import { ADMIN, platform } from "./installation.ts";

beforeAll(async () => {
  await reset();
  await applyD1Migrations(env.DB, env.MIGRATIONS);
  Object.assign(platform, { outbox: [], clockAhead: 0 });
});

afterEach(() => {
  Object.assign(platform, { step: undefined, adminToken: ADMIN });
  vi.restoreAllMocks();
});
