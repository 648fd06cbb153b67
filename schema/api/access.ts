import { z } from "@hono/zod-openapi";

export const Token = z.object({ token: z.string().describe("Shown once; only its hash is kept.") });

export const OrganiserView = z.object({ id: z.string(), name: z.string() }).openapi("Organiser");

export const Identity = z
  .object({
    role: z.enum(["visitor", "team", "organiser"]),
    name: z.string().nullable(),
    task: z.string().nullable().describe("The one task that the token reaches; null for the installation's organiser."),
  })
  .openapi("Identity");

export type Identity = z.infer<typeof Identity>;
