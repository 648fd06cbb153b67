import { externalProvider } from "./features/external-metrics/provider.ts";
import { humanProvider } from "./features/human-evaluation/provider.ts";
import type { Services } from "./model/services.ts";
import { type Env, platformOf } from "./platform/bindings.ts";

/** The features that add metrics to the boards. Stored snapshots hold these names, so they must not change. */
export const PROVIDERS: Services["providers"] = { external: externalProvider, human: humanProvider };

export function servicesOf(env: Env): Services {
  return { ...(env.readingPage ?? platformOf(env)), providers: PROVIDERS };
}
