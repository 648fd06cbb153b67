import type { Command } from "commander";
import { addCallInTask, type Call } from "../../client/declare.ts";

export const EXAMPLE_ID = "3f9c2a7be01d54c86a10";

export function addCallOnCampaign(parent: Command, name: string, call: Omit<Call, "who">): Command {
  return addCallInTask(parent, name, { ...call, who: "organiser" }).argument("<campaign>", "its id");
}
