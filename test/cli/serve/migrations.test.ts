import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { migrate } from "../../../cli/serve/migrations.ts";
import { writeFiles } from "../../files.ts";

const BREAK = "--> statement-breakpoint";
const FIRST = { "0000_a.sql": ["CREATE TABLE a (x);", BREAK, "INSERT INTO a VALUES (1);"] };
const SECOND = { "0001_b.sql": ["INSERT INTO a VALUES (2);"] };

async function emptyDatabase() {
  const options = { modules: true, script: "export default {}", d1Databases: ["DB"], cf: false };
  const miniflare = new Miniflare(convertV4MiniflareOptions(options));
  onTestFinished(() => miniflare.dispose());
  const database = await miniflare.getD1Database("DB");
  return {
    migrate: (files) => migrate(database, writeFiles(files)()),
    column: async (sql) => (await database.prepare(sql).raw()).flat(),
  };
}

test("each migration is applied once, in order, and recorded", async () => {
  const { migrate, column } = await emptyDatabase();
  await migrate(FIRST);
  await migrate({ ...SECOND, ...FIRST });
  expect(await column("SELECT x FROM a")).toEqual([1, 2]);
  expect(await column("SELECT name FROM d1_migrations ORDER BY id")).toEqual(["0000_a.sql", "0001_b.sql"]);
});

test("a migration that fails half way leaves no trace", async () => {
  const { migrate, column } = await emptyDatabase();
  const broken = { "0001_b.sql": ["INSERT INTO a VALUES (2);", BREAK, "INSERT INTO nowhere VALUES (3);"] };
  await expect(migrate({ ...FIRST, ...broken })).rejects.toThrow(/0001_b\.sql failed.*nowhere/);
  expect(await column("SELECT x FROM a")).toEqual([1]);
  expect(await column("SELECT name FROM d1_migrations")).toEqual(["0000_a.sql"]);
});

test("a database from a newer release is refused", async () => {
  const { migrate } = await emptyDatabase();
  await migrate({ ...FIRST, ...SECOND });
  await expect(migrate(FIRST)).rejects.toThrow("newer Termboard");
});
