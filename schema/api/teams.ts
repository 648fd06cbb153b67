import { z } from "@hono/zod-openapi";
import { TEAM_STATUSES } from "../tables/tasks.ts";
import { Token } from "./access.ts";
import { Confirmed, Name, Slug, TaskPath, Time } from "./fields.ts";
import { Deadline } from "./instant.ts";

export const TeamPath = TaskPath.extend({ team: z.string().describe("A team's id or name, or `me`.") });

export const Registration = z
  .strictObject({ name: Name, contact: z.string().trim().max(200).optional().describe("For the organiser alone.") })
  .openapi("Registration");

export const NewTeam = Registration.extend({
  baseline: z.boolean().optional().describe("Its systems are the organiser's baselines."),
}).openapi("NewTeam");

export const TeamChanges = z
  .strictObject({
    status: z.enum(TEAM_STATUSES),
    extension: Deadline.nullable().describe("This team's own deadline."),
    extraQuota: z.int().min(0).max(1_000_000).describe("Granted on top of the task's quota."),
    confirmed: Confirmed,
  })
  .partial()
  .openapi("TeamChanges");

export const SystemChanges = z
  .strictObject({
    system: Name,
    description: z.string().trim().max(5_000).optional(),
    primary: z.boolean().optional(),
    track: Slug.nullable().optional().describe("Limits `primary` to this track, or with null to the implicit one."),
    confirmed: Confirmed,
  })
  .openapi("SystemChanges");

export const TeamView = z
  .object({
    id: z.string(),
    name: z.string(),
    contact: z.string(),
    status: z.enum(TEAM_STATUSES),
    baseline: z.boolean(),
    extension: Time.nullable(),
    extraQuota: z.number(),
    hasToken: z.boolean().describe("False once its token is revoked, and for a team that an upload added."),
    systems: z.array(
      z.object({
        name: z.string(),
        description: z.string(),
        primary: z.boolean().describe("It is marked in every track."),
        primaryIn: z
          .array(z.string().nullable())
          .describe("The tracks that it is marked in. Null stands for the test sets in none."),
      }),
    ),
  })
  .openapi("Team");

export const TeamWithToken = TeamView.extend(Token.shape).openapi("TeamWithToken");

export type TeamView = z.infer<typeof TeamView>;
