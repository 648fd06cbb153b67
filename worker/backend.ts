import { api } from "./api.ts";
import { consumeJobs } from "./features/scoring/consumer.ts";
import { type Env, type JobMessage, servicesOf } from "./platform/services.ts";
import { sweep } from "./sweep.ts";

/** The Worker without its pages. */
export default {
  fetch: api.fetch,
  queue: (batch, env) => consumeJobs(servicesOf(env), batch),
  scheduled: ({ cron, scheduledTime }, env) => sweep(servicesOf(env), scheduledTime, cron === "@reboot"),
} satisfies ExportedHandler<Env, JobMessage>;
