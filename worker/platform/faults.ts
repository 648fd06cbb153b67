import { DrizzleQueryError } from "drizzle-orm";

/** A failed query's own message lists its parameters, which can be hidden data, so only its cause is told. */
export function describeFault(error: unknown): string {
  if (error instanceof DrizzleQueryError) return describeFault(error.cause);
  return error instanceof Error ? `${error.name}: ${error.message}` : "An unknown error";
}

export function logFault(doing: string, error: unknown): void {
  const frames = error instanceof Error ? (error.stack?.match(/^ +at .*$/gm) ?? []) : [];
  console.error([`Failed ${doing}: ${describeFault(error)}`, ...frames].join("\n"));
}

/** For work that the sweep makes up for, so that its failure is no reason to fail the caller. */
export async function bestEffort(doing: string, work: Promise<unknown>): Promise<void> {
  await work.catch((error: unknown) => logFault(doing, error));
}
