"""Makes the tests' models, and asks the libraries directly. A job reads JSON, and prints JSON as its last line."""

import json
import sys
from pathlib import Path


def bertscore(model, outputs, references):
    import bert_score

    return bert_score.score(outputs, references, model_type=model)[2].tolist()


def comet_checkpoint(folder, kind, samples):
    """Saves an untrained COMET model on a pretrained encoder, and gives its scores before it was saved."""
    import pytorch_lightning
    import torch
    import yaml
    from comet.models import str2model

    torch.manual_seed(1)
    model = str2model[kind](pretrained_model="FacebookAI/xlm-roberta-base", hidden_sizes=[64])
    Path(folder, "checkpoints").mkdir()
    Path(folder, "hparams.yaml").write_text(yaml.safe_dump({"class_identifier": kind}))
    checkpoint = {
        "state_dict": model.state_dict(),
        "hyper_parameters": dict(model.hparams),
        "pytorch-lightning_version": pytorch_lightning.__version__,
    }
    torch.save(checkpoint, Path(folder, "checkpoints/model.ckpt"))
    return model.predict(samples, gpus=0).scores


def opus_vocabulary(folder, source, target):
    """Writes two SentencePiece models and one joint vocabulary, as OPUS-MT has, with three letters to spare."""
    import sentencepiece

    symbols = ["</s>", "<unk>"]
    for side, lines in {"source": source, "target": target}.items():
        path = Path(folder, f"{side}.spm")
        with path.open("wb") as file:
            settings = {"vocab_size": 400, "hard_vocab_limit": False, "character_coverage": 1, "minloglevel": 2}
            sentencepiece.SentencePieceTrainer.train(sentence_iterator=iter(lines), model_writer=file, **settings)
        pieces = sentencepiece.SentencePieceProcessor(str(path))
        symbols += [pieces.id_to_piece(index) for index in range(3, len(pieces))]
    vocabulary = {symbol: index for index, symbol in enumerate(dict.fromkeys([*symbols, *"ᚠᚢᚦ", "<pad>"]))}
    Path(folder, "vocab.json").write_text(json.dumps(vocabulary))
    lines = [f"{json.dumps(symbol, ensure_ascii=False)}: {index}\n" for symbol, index in vocabulary.items()]
    Path(folder, "vocab.yml").write_text("".join(lines), encoding="utf-8")
    return len(vocabulary)


def opus_model(folder, source, target):
    """Saves a tiny untrained model with the classes and the files of OPUS-MT."""
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    size = opus_vocabulary(folder, source, target)
    torch.manual_seed(1)
    sides = {"layers": 2, "attention_heads": 4, "ffn_dim": 128}
    config = MarianConfig(
        **{f"{side}_{name}": value for side in ("encoder", "decoder") for name, value in sides.items()},
        vocab_size=size,
        d_model=64,
        scale_embedding=True,
        max_position_embeddings=512,
        pad_token_id=size - 1,
        decoder_start_token_id=size - 1,
    )
    MarianMTModel(config).save_pretrained(folder)
    files = [str(Path(folder, name)) for name in ("source.spm", "target.spm", "vocab.json")]
    MarianTokenizer(*files).save_pretrained(folder)
    return size


def pieces(model, lines):
    import sentencepiece

    return sentencepiece.SentencePieceProcessor(model).encode(lines, out_type=str)


if __name__ == "__main__":
    print("\n" + json.dumps(globals()[sys.argv[1]](**json.load(sys.stdin.buffer))))
