"""The PyTorch half of `termboard model`, which prepares this program's input and documents its options."""

import argparse
import json
import math
import random
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import (
    AutoConfig,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    get_linear_schedule_with_warmup,
)

Pair = tuple[str, str]

SECONDS_BETWEEN_CHECKPOINTS = 300
WARM_UP_SHARE = 0.1
# The pairs of this many batches are sorted by length together, so that a batch holds little padding.
BATCHES_IN_A_POOL = 50
# PyTorch's loss passes over a position with this label.
IGNORED = -100
TRANSLATED_AT_ONCE = 32


def load(name: str) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    model = AutoModelForSeq2SeqLM.from_pretrained(name).to(device=device, dtype=torch.float32)
    print(f"Loaded {name} on {device}.", file=sys.stderr)
    return model, AutoTokenizer.from_pretrained(name)


def progress(label: str, total: int, done: int = 0) -> "tqdm[None]":
    return tqdm(desc=label, total=total, initial=done, mininterval=1 if sys.stderr.isatty() else 30)


def describe(options: argparse.Namespace) -> None:
    """Writes what Termboard needs to know of a model, without loading its weights."""
    config = AutoConfig.from_pretrained(options.model)
    tasks = getattr(config, "task_specific_params", None) or {}
    vocabulary = AutoTokenizer.from_pretrained(options.model).get_vocab()
    description = {
        "type": config.model_type,
        "translates": config.is_encoder_decoder,
        "prefixes": {name: task["prefix"] for name, task in tasks.items() if "prefix" in task},
        "symbols": sorted(vocabulary, key=vocabulary.__getitem__),
    }
    options.output.write_text(json.dumps(description), encoding="utf-8")


def read_pairs(path: Path) -> list[Pair]:
    with path.open("rb") as lines:
        return [(source, target) for source, target in map(json.loads, lines)]


def batches_of(epochs: list[Path], size: int, seed: int) -> Iterator[list[Pair]]:
    shuffler = random.Random(seed)
    for path in epochs:
        pairs = read_pairs(path)
        shuffler.shuffle(pairs)
        for start in range(0, len(pairs), size * BATCHES_IN_A_POOL):
            pool = sorted(pairs[start : start + size * BATCHES_IN_A_POOL], key=lambda pair: len(pair[0] + pair[1]))
            batches = [pool[first : first + size] for first in range(0, len(pool), size)]
            shuffler.shuffle(batches)
            yield from batches


def loss_of(batch: list[Pair], model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> torch.Tensor:
    sources, targets = map(list, zip(*batch, strict=True))
    encoded = tokenizer(sources, text_target=targets, padding=True, truncation=True, return_tensors="pt")
    encoded["labels"][encoded["labels"] == tokenizer.pad_token_id] = IGNORED
    loss: torch.Tensor = model(**encoded.to(model.device)).loss
    return loss


def train(options: argparse.Namespace) -> None:
    """Continues the training. A run that is stopped and started again gives the weights of one that never stopped."""
    model, tokenizer = load(options.model)
    steps = len(options.epochs) * math.ceil(options.pairs / options.batch_size)
    optimizer = torch.optim.AdamW(model.parameters(), lr=options.learning_rate, weight_decay=0, fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, int(WARM_UP_SHARE * steps), steps)
    parts = {"model": model, "optimizer": optimizer, "schedule": schedule}

    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint, map_location="cpu")
        for name, part in parts.items():
            part.load_state_dict(saved.pop(name))
        print(f"Resuming after step {schedule.last_epoch} of {steps}.", file=sys.stderr)

    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))

    model.train()
    saved_at = time.monotonic()
    with progress("Training", steps, schedule.last_epoch) as bar:
        for step, batch in enumerate(batches_of(options.epochs, options.batch_size, options.seed)):
            if step < schedule.last_epoch:
                continue
            # Each step seeds its own dropout, so a checkpoint need not hold the state of the generators.
            torch.manual_seed(options.seed * steps + step)
            loss = loss_of(batch, model, tokenizer)
            if not loss.isfinite():
                sys.exit(f"error: The loss is no longer a number at step {step + 1}. Lower the learning rate.")
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), max_norm=1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            bar.set_postfix(loss=f"{loss.item():.2f}", refresh=False)
            bar.update()
            if stops or time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                partial = options.checkpoint.with_suffix(".partial")
                torch.save({name: part.state_dict() for name, part in parts.items()}, partial)
                partial.replace(options.checkpoint)
                saved_at = time.monotonic()
            if stops:
                sys.exit(128 + stops[0])
    model.save_pretrained(options.output)
    tokenizer.save_pretrained(options.output)


def translate(options: argparse.Namespace) -> None:
    """Translates a JSON list of sentences into another. The longest go first, so a lack of memory shows at once."""
    model, tokenizer = load(options.model)
    sentences: list[str] = json.loads(options.input.read_bytes())
    waiting = sorted(dict.fromkeys(sentences), key=len, reverse=True)
    translations: dict[str, str] = {}
    with progress("Translating", len(waiting)) as bar:
        for start in range(0, len(waiting), TRANSLATED_AT_ONCE):
            batch = waiting[start : start + TRANSLATED_AT_ONCE]
            encoded = tokenizer(batch, padding=True, return_tensors="pt").to(model.device)
            longest = min(2 * encoded["input_ids"].shape[1] + 20, tokenizer.model_max_length)
            generated = model.generate(**encoded, num_beams=options.beams, do_sample=False, max_length=longest)
            # The clean-up would take out the space that French has before a question mark.
            texts = tokenizer.batch_decode(generated, skip_special_tokens=True, clean_up_tokenization_spaces=False)
            translations.update(zip(batch, texts, strict=True))
            bar.update(len(batch))
    options.output.write_text(json.dumps([translations[sentence] for sentence in sentences]), encoding="utf-8")


def main() -> None:
    jobs = {job.__name__: job for job in (describe, train, translate)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--model", required=True)
    parser.add_argument("--epochs", type=Path, nargs="+")
    parser.add_argument("--learning-rate", type=float)
    for name in ("input", "output", "checkpoint"):
        parser.add_argument(f"--{name}", type=Path)
    for name in ("pairs", "batch-size", "seed", "beams"):
        parser.add_argument(f"--{name}", type=int)
    options = parser.parse_args()
    try:
        jobs[options.job](options)
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


if __name__ == "__main__":
    main()
