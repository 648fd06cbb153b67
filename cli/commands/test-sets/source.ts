import type { SourceFormat } from "../../../core/formats/source-export.ts";
import { type InTask, type Saving, saveDownload } from "../../client/answer.ts";
import { connectAsAnyone } from "../../client/connection.ts";

export interface SourceOptions extends InTask, Saving {
  testset: string;
  condition?: string;
  format?: SourceFormat;
  tags?: string;
}

export async function downloadSource(options: SourceOptions): Promise<void> {
  const { task, testset: set, condition, format, tags } = options;
  const { source } = connectAsAnyone().api.tasks[":task"].testsets[":set"];
  await saveDownload(await source.$get({ param: { task, set }, query: { condition, format, tags } }), options);
}
