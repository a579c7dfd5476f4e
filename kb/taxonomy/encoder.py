"""A pretrained encoder's vectors of the units' names, through ONNX."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from kb.errors import InputError, MissingExtraError
from kb.util.arrays import Floats, Ints

EXAMPLE = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_EXTERNAL_WEIGHTS = ("_data", ".data")
"""What exporters add to a large model's file name, for the file of its weights."""
_POOLING_FILE = "1_Pooling/config.json"
_POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "pooling_mode_cls_token": lambda states: states[:, 0],
    "pooling_mode_lasttoken": lambda states: states[:, -1],
    "pooling_mode_max_tokens": lambda states: states.max(axis=1),
}
"""The ways of sentence-transformers, other than the mean, to make one vector of a text's token states."""
_POOLED_OUTPUT = "sentence_embedding"
_BATCH = 64


def lasting_name(model: str) -> str:
    """Return a name under which a rebuild finds the model from any working directory."""
    folder = Path(model).expanduser()
    return str(folder.resolve()) if folder.exists() else model


class Encoder:
    """A Hugging Face model, or a folder, with `tokenizer.json` and an ONNX file."""

    def __init__(self, model: str, longest: int = 32) -> None:
        """Load the model. A text is cut to `longest` of its tokens."""
        try:
            import huggingface_hub  # noqa: F401
            import onnxruntime
            from tokenizers import Tokenizer, Truncation
        except ImportError:
            raise MissingExtraError("An encoder", "encoder") from None
        network, vocabulary = _require(model, _MODEL_FILES), _require(model, ("tokenizer.json",))
        _find(model, [name + ending for name in _MODEL_FILES for ending in _EXTERNAL_WEIGHTS])
        try:
            self._pool = _pooling(_find(model, [_POOLING_FILE]))
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=longest)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
            self._run(np.array([self._tokenizer.encode("term").ids], dtype=np.int64))
        except Exception as error:  # The two libraries' errors have no narrower base.
            cause = " ".join(str(error).split())
            raise InputError(f'"{model}" cannot be used as a text encoder: {cause}') from error

    def encode(self, names: Sequence[str]) -> Floats:
        """Return each name's vector. Names of one length run together, unpadded."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(names)]
        lengths = np.array([len(ids) for ids in tokens])
        order, vectors = [], []
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
                order.append(batch)
                vectors.append(self._run(np.array([tokens[row] for row in batch], dtype=np.int64)))
        return np.concatenate(vectors)[np.argsort(np.concatenate(order))]

    def tokens_a_word(self, names: Sequence[str]) -> Floats:
        """Return how many tokens each name takes, over its number of words."""
        encodings = self._tokenizer.encode_batch(names, add_special_tokens=False)
        return np.array(
            [len(tokens) / len(name.split()) for tokens, name in zip(encodings, names, strict=True)]
        )

    def _run(self, ids: Ints) -> Floats:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        wanted = {port.name for port in self._session.get_inputs()}
        outputs = [port.name for port in self._session.get_outputs()]
        chosen = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else outputs[0]
        output: Floats = self._session.run([chosen], {name: given[name] for name in given.keys() & wanted})[0]
        return (self._pool(output) if output.ndim == 3 else output).astype(np.float32)


def _pooling(file: Path | None) -> Callable[[Floats], Floats]:
    """Return the pooling that a model's configuration names, or else the mean."""
    modes = json.loads(file.read_bytes()) if file else {}
    for mode, pool in _POOLINGS.items():
        if modes.get(mode):
            return pool
    return lambda states: states.sum(axis=1) / max(states.shape[1], 1)


def _find(model: str, names: Sequence[str]) -> Path | None:
    """Return the first of these files that the model has, downloading it if the model is no folder."""
    from huggingface_hub import errors, hf_hub_download

    folder = Path(model).expanduser()
    for name in names:
        if (folder / name).is_file():
            return folder / name
        if not folder.exists():
            with suppress(OSError, ValueError, errors.EntryNotFoundError, errors.HfHubHTTPError):
                return Path(hf_hub_download(model, name))
    return None


def _require(model: str, names: Sequence[str]) -> Path:
    if found := _find(model, names):
        return found
    wanted = " or ".join(names)
    problem = (
        f'"{model}" holds no {wanted}'
        if Path(model).expanduser().exists()
        else f'"{model}" is no folder, and Hugging Face has no {wanted} under that name or cannot be reached'
    )
    raise InputError(f"{problem}. Give an encoder with an ONNX file, such as {EXAMPLE}.")
