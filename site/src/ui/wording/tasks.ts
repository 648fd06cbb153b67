import type { TaskView } from "../../../../worker/api-types.ts";

export function describeCondition({ conditionDescriptions }: TaskView, name: string): string | undefined {
  return conditionDescriptions.find((condition) => condition.name === name)?.description;
}

export function takesRegistrations({ registration, state }: TaskView): boolean {
  return registration !== "invitation" && state !== "closed";
}

/** Every condition of a test set is scored on the same references, so a team's tries on them add up. */
export function describeTries({ quota, testSets }: TaskView): string {
  const counts = new Set(testSets.map(({ conditions }) => conditions.length));
  const most = Math.max(0, ...counts);
  if (most < 2) return "";
  return `Over ${most} conditions, that makes ${counts.size > 1 ? "up to " : ""}${quota * most} scored tries on a test set.`;
}
