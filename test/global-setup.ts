import { cleanUp, startServer } from "./server.ts";

/** Starts the server that `sharedServer` gives. Vitest calls this once before a run, and what it returns afterwards. */
export default async function startSharedServer(project) {
  const { url, adminToken } = await startServer({ sample: true });
  project.provide("sharedServer", { url, adminToken });
  return cleanUp;
}
