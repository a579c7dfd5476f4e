"""A pretrained encoder's vectors of the units' names, through ONNX."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from kb.errors import InputError, MissingExtraError
from kb.util.arrays import Floats, Ints

EXAMPLE = "Xenova/all-MiniLM-L6-v2"
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_BATCH = 64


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
        network, vocabulary = _find(model, _MODEL_FILES), _find(model, ("tokenizer.json",))
        try:
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=longest)
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
            self._run(np.array([self._tokenizer.encode("term").ids], dtype=np.int64))
        except Exception as error:  # The two libraries' errors have no narrower base.
            cause = " ".join(str(error).split())
            raise InputError(f'"{model}" cannot be used as a text encoder: {cause}') from error

    def encode(self, names: Sequence[str]) -> Floats:
        """Return the mean of each name's token vectors. Names of one length run together, unpadded."""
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
        output: Floats = self._session.run(None, {name: given[name] for name in given.keys() & wanted})[0]
        pooled = output.sum(axis=1) / max(ids.shape[1], 1) if output.ndim == 3 else output
        return pooled.astype(np.float32)


def _find(model: str, names: tuple[str, ...]) -> Path:
    """Return the first of these files that the model has, downloading it if the model is no folder."""
    from huggingface_hub import errors, hf_hub_download

    folder = Path(model).expanduser()
    for name in names:
        if (folder / name).is_file():
            return folder / name
        if not folder.exists():
            with suppress(OSError, ValueError, errors.EntryNotFoundError, errors.HfHubHTTPError):
                return Path(hf_hub_download(model, name))
    wanted = " or ".join(names)
    problem = (
        f'"{model}" holds no {wanted}'
        if folder.exists()
        else f'"{model}" is no folder, and Hugging Face has no {wanted} under that name or cannot be reached'
    )
    raise InputError(f"{problem}. Give an encoder with an ONNX file, such as {EXAMPLE}.")
