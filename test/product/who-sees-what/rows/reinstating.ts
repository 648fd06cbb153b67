import { onceOpen, owner } from "../callers.ts";

export default [["POST /submissions/{id}/reinstate", (role, state) => owner(role, state) && onceOpen(role, state)]];
