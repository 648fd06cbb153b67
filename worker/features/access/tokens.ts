import { eq } from "drizzle-orm";
import { tokens } from "../../../schema/tables/tasks.ts";
import type { Database, Statement } from "../../platform/storage/database.ts";
import { randomHex, sha256 } from "../../platform/storage/ids.ts";

type Holder = { teamId: string } | { organiserId: string };

/** Only the hash is stored. With 192 random bits there is nothing to guess, so a plain one is enough. */
export async function mintToken(prefix: string): Promise<{ token: string; hash: string }> {
  const token = prefix + randomHex(24);
  return { token, hash: await sha256(token) };
}

export function revokeToken(db: Database, holder: Holder): Statement {
  return db
    .delete(tokens)
    .where("teamId" in holder ? eq(tokens.teamId, holder.teamId) : eq(tokens.organiserId, holder.organiserId));
}

/** A new token, and the statements that put it in place of the holder's old one. */
export async function issueToken(
  db: Database,
  holder: Holder,
): Promise<{ token: string; statements: [Statement, Statement] }> {
  const { token, hash } = await mintToken("tb_");
  const row = { ...holder, hash, createdAt: Date.now() };
  return { token, statements: [revokeToken(db, holder), db.insert(tokens).values(row)] };
}
