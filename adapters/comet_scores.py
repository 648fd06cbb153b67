"""COMET of each segment, times 100, for `termboard scorer`. Needs `pip install unbabel-comet`."""

import argparse
import json
import os
import sys


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="Unbabel/wmt22-comet-da")
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("--cpu", action="store_true", help="use no GPU")
    options = parser.parse_args()

    # Only scores may reach stdout. Whatever the libraries print, from their import on, goes to stderr.
    results = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    from comet import download_model, load_from_checkpoint

    segments = [json.loads(line) for line in sys.stdin.buffer]
    samples = [{"src": each["source"], "mt": each["output"], "ref": each.get("reference")} for each in segments]
    model = load_from_checkpoint(download_model(options.model))
    prediction = model.predict(samples, batch_size=options.batch_size, gpus=0 if options.cpu else 1)
    with results:
        results.writelines(f"{100 * float(score)}\n" for score in prediction.scores)


# The data loader's workers may import this file again.
if __name__ == "__main__":
    main()
