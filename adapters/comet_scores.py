"""COMET of each segment, times 100, for `termboard scorer`. Needs `pip install unbabel-comet 'setuptools<82'`."""

import argparse
import sys
from pathlib import Path

from submissions import Score, Segment, answer_submissions, require_references


def sample_of(segment: Segment) -> dict[str, str]:
    """A model that can do with or without a reference goes by whether the sample has that key."""
    sample = {"src": segment["source"], "mt": segment["output"]}
    return {**sample, "ref": segment["references"][0]} if segment["references"] else sample


def load(options: argparse.Namespace) -> Score:
    from comet import download_model, load_from_checkpoint

    try:
        checkpoint = options.model if Path(options.model).is_file() else download_model(options.model)
    except KeyError:
        # The library gives this one error for a wrong name, a lack of access and a failed download.
        sys.exit(f"error: Cannot get {options.model}. Check its name, the network, and whether it needs a login.")
    model = load_from_checkpoint(checkpoint)

    def score(segments: list[Segment]) -> list[float]:
        if model.requires_references():
            require_references(segments, options.model)
        samples = [sample_of(segment) for segment in segments]
        # Asked for one GPU, the library takes the CPU where there is none.
        gpus = 0 if options.cpu else 1
        prediction = model.predict(samples, batch_size=options.batch_size, gpus=gpus, num_workers=0)
        return [100 * value for value in prediction.scores]

    return score


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="Unbabel/wmt22-comet-da", help="a name on Hugging Face, or a .ckpt file")
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("--cpu", action="store_true", help="use no GPU")
    arguments = parser.parse_args()
    answer_submissions(lambda: load(arguments))
