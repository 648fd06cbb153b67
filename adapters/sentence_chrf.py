"""sacreBLEU's chrF of each segment, for `termboard scorer`. Needs `pip install sacrebleu`."""

from submissions import Score, Segment, answer_submissions, require_references


def load() -> Score:
    from sacrebleu.metrics import CHRF

    chrf = CHRF()

    def score(segments: list[Segment]) -> list[float]:
        require_references(segments, "chrF")
        return [chrf.sentence_score(segment["output"], segment["references"]).score for segment in segments]

    return score


if __name__ == "__main__":
    answer_submissions(load)
