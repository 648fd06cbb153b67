"""sacreBLEU's side of a job (see job.ts). It prints the CPU seconds and each output's scores, as JSON."""

import json
import sys
import time

from sacrebleu.metrics import BLEU, CHRF, TER

METRICS = {
    "bleu": lambda references: BLEU(references=references, force=True),
    "chrf": lambda references: CHRF(references=references),
    "chrfpp": lambda references: CHRF(references=references, word_order=2),
    "ter": lambda references: TER(references=references),
}

job = json.load(sys.stdin.buffer)
references = list(zip(*(segment["references"] for segment in job["testSet"]["segments"]), strict=True))

start = time.process_time()
# A metric that is made with its references prepares them once, for all the outputs.
metrics = {name: METRICS[name](references) for name in job["metrics"]}
scores = [
    {name: metric.corpus_score(output, None).score for name, metric in metrics.items()} for output in job["outputs"]
]
json.dump({"seconds": time.process_time() - start, "scores": scores}, sys.stdout)
