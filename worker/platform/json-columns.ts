/**
 * A list in a JSON column is read, changed and written back whole, so of two calls at once the second would undo the
 * first. It writes null instead, which the column refuses, and so its whole batch fails.
 */

import { type Column, type SQL, sql } from "drizzle-orm";
import { ApiError } from "./errors.ts";

/** Gives the value to set a `notNull` column to, given what was read from it. */
export function ifUnchanged<Value>(column: Column, read: Value, next: Value): SQL {
  return sql`case when ${column} = ${JSON.stringify(read)} then ${JSON.stringify(next)} end`;
}

/** Turns the failure of such a batch into a refusal. `what` starts its sentence. */
export function refuseIfChanged(what: string): (error: unknown) => never {
  return (error) => {
    if (!String(error).includes("NOT NULL constraint failed")) throw error;
    throw new ApiError(409, "changed_meanwhile", `${what} changed during this call, so it saved nothing. Try again.`);
  };
}
