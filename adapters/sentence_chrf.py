"""sacreBLEU's chrF of each segment, for `termboard scorer`. Needs `pip install sacrebleu`."""

import json
import sys

from sacrebleu.metrics import CHRF

chrf = CHRF()
for line in sys.stdin.buffer:
    segment = json.loads(line)
    print(chrf.sentence_score(segment["output"], segment["references"]).score)
