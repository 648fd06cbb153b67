"""BERTScore's F1 of each segment, times 100, for `termboard scorer`. Needs `pip install bert-score`."""

import argparse
import json
import os
import sys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--lang", required=True, help="the target language, such as fr")
parser.add_argument("--model", help="by default the one that BERTScore suggests for the language")
options = parser.parse_args()

# Only scores may reach stdout. Whatever the libraries print, from their import on, goes to stderr.
results = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
import bert_score

segments = [json.loads(line) for line in sys.stdin.buffer]
(_, _, f1), settings = bert_score.score(
    [each["output"] for each in segments],
    [each["references"] for each in segments],
    lang=options.lang,
    model_type=options.model,
    return_hash=True,
)
print(f"BERTScore's signature: {settings}", file=sys.stderr)
with results:
    results.writelines(f"{100 * score}\n" for score in f1.tolist())
