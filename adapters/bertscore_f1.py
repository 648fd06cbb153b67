"""BERTScore's F1 of each segment, times 100, for `termboard scorer`. Needs `pip install bert-score`."""

import argparse
import re
import sys
from functools import cache

from submissions import Score, Segment, answer_submissions, require_references


def load(options: argparse.Namespace) -> Score:
    from bert_score import BERTScorer
    from bert_score.utils import lang2model, model2layers

    @cache
    def scorer_of(model: str) -> BERTScorer:
        # The library knows older models by their names without the publisher.
        layer = options.layer or model2layers.get(model) or model2layers.get(model.split("/")[-1])
        if not layer:
            sys.exit(f"error: BERTScore does not know which layer of {model} to use. Give --layer.")
        scorer = BERTScorer(model_type=model, num_layers=layer)
        print(f"BERTScore's signature: {scorer.hash}", file=sys.stderr)
        return scorer

    def score(segments: list[Segment]) -> list[float]:
        require_references(segments, "BERTScore")
        scorer = scorer_of(options.model or lang2model[(options.lang or target_of(segments[0]["langs"])).lower()])
        # The library means a blank text to score 0, but crashes on one under Transformers 5.
        pairs = [
            (index, segment["output"], reference)
            for index, segment in enumerate(segments)
            for reference in segment["references"]
            if segment["output"].strip() and reference.strip()
        ]
        best: dict[int, float] = {}
        if pairs:
            indices, outputs, references = zip(*pairs, strict=True)
            _, _, f1 = scorer.score(list(outputs), list(references))
            for index, value in zip(indices, f1.tolist(), strict=True):
                best[index] = max(value, best.get(index, value))
        return [100 * best.get(index, 0) for index in range(len(segments))]

    return score


def target_of(langs: str) -> str:
    """A region or a script has a capital or digits, so the target is the last part in lower case, as in en-pt-BR."""
    return [part for part in langs.split("-") if re.fullmatch("[a-z]{2,3}", part)][-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", help="the target language, such as fr; by default each test set's")
    parser.add_argument("--model", help="by default the one that BERTScore suggests for the language")
    parser.add_argument("--layer", type=int, help="by default the one that BERTScore suggests for the model")
    arguments = parser.parse_args()
    answer_submissions(lambda: load(arguments))
