import type { NewTask } from "../../client/loading.ts";
import { importTask } from "./published-task.ts";
import { listWmt25 } from "./wmt25-folder.ts";

const DESCRIPTION = `The WMT25 terminology translation task, scored again by Termboard. The test sets and the outputs are
the work of that task's organisers and teams, who publish them under CC BY-NC 4.0 at
https://github.com/wmt-conference/wmt25-terminology.

## Why term accuracy is not the official rate

BLEU and chrF++ are the official figures. In track 1, the two find inflected terms by different tools, and term
accuracy differs by half a point on average. In track 2 it differs by up to 12 points, mostly by definition. The table
gives the mean over the 17 published outputs of each direction, in points.

| Difference | The official rate | Term accuracy | Into Chinese | Into English |
| --- | --- | --- | --: | --: |
| Weight | Counts a term once in each document | Counts every occurrence, and frequent terms are right more often | +4.5 | +7.7 |
| What is due | Any string in the source, even inside another word or term | Whole terms, as often as the reference has them | −0.6 | −0.1 |
| What matches | Any string in the output, even one that another term has used | Words of its own, also inflected or spaced differently | −1.0 | +0.8 |
| **Together** | | | **+2.9** | **+8.4** |`;

const TASK: NewTask = {
  slug: "wmt25",
  title: "WMT25 terminology translation",
  description: DESCRIPTION,
  // The task's official ranking was by term accuracy.
  metric: "term_accuracy",
  registration: "invitation",
};

export function importWmt25(folder: string): Promise<void> {
  return importTask(TASK, listWmt25(folder));
}
