import { type LabelOf, labelsWith } from "../../../../core/reports/labels.ts";
import type { TaskView } from "../../../../worker/api-types.ts";

/** Adds the external metrics of a task or a publication to the labels of this request, where components find them. */
export function takeLabels(
  { locals }: { locals: { labelOf: LabelOf } },
  { externalMetrics }: Pick<TaskView, "externalMetrics">,
): LabelOf {
  locals.labelOf = labelsWith(externalMetrics);
  return locals.labelOf;
}
