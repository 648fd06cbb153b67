import { z } from "@hono/zod-openapi";
import { TaskPath } from "./fields.ts";

export const CampaignPath = TaskPath.extend({ campaign: z.string() });
