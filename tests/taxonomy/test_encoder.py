import json
import sys

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper

from kb.errors import InputError, MissingExtraError
from kb.settings import Settings
from kb.taxonomy.encoder import Encoder
from kb.taxonomy.learn import learn_taxonomy
from tests import sample
from tests.taxonomy.samples import corpus_of, rows_of

WORDS = ["?", "cat", "dog", "horse", "oil", "gas", "coal"]
TABLE = np.float32([[0, 0, 1]] + [[1, 0, 0]] * 3 + [[0, 1, 0]] * 3)


@pytest.fixture
def model(tmp_path):
    """An encoder that knows animals from fuels."""
    graph = helper.make_graph(
        [helper.make_node("Gather", ["table", "input_ids"], ["states"])],
        "lookup",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info("states", TensorProto.FLOAT, ["texts", "tokens", 3])],
        [numpy_helper.from_array(TABLE, "table")],
    )
    network = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)
    onnx.save(network, tmp_path / "model.onnx")
    words = {"type": "WordLevel", "unk_token": "?", "vocab": {word: at for at, word in enumerate(WORDS)}}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": words,
    }
    (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    return tmp_path


def test_a_name_is_the_mean_of_its_tokens(model):
    vectors = Encoder(str(model)).encode(["cat oil", "gas", "dog Yukos", "horse"])
    assert vectors.tolist() == [[0.5, 0.5, 0], [0, 1, 0], [0.5, 0, 0.5], [1, 0, 0]]


def test_an_encoder_clusters_terms_that_the_corpus_says_nothing_about(model):
    vocabulary, stream = corpus_of(WORDS[1:])
    taxonomy = learn_taxonomy(vocabulary, stream, Settings(), encoder=Encoder(str(model)))
    clusters = sorted(sorted(vocabulary.names[unit] for unit in row) for row in rows_of(taxonomy.members))
    assert clusters == [["cat", "dog", "horse"], ["coal", "gas", "oil"]]


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json"])
def test_a_broken_or_missing_file_gets_one_line(model, name):
    (model / name).write_text("not a model")
    with pytest.raises(InputError, match=r"^[^\n]* cannot be used as a text encoder[^\n]*$"):
        Encoder(str(model))
    (model / name).unlink()
    with pytest.raises(InputError, match=f"holds no .*{name}"):
        Encoder(str(model))


def test_a_folder_that_does_not_exist_is_named(tmp_path):
    with pytest.raises(InputError, match="is no folder"):
        Encoder(str(tmp_path / "absent"))


def test_missing_packages_name_the_extra(model, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match='"encoder" extra'):
        Encoder(str(model))


def test_the_models_own_pooling_is_used(model):
    (model / "1_Pooling").mkdir()
    (model / "1_Pooling" / "config.json").write_text('{"pooling_mode_cls_token": true}')
    assert Encoder(str(model)).encode(["cat oil", "oil cat"]).tolist() == [[1, 0, 0], [0, 1, 0]]


def test_weights_in_a_file_of_their_own_are_fetched_too(model, monkeypatch):
    network = onnx.load(model / "model.onnx")
    onnx.save(
        network,
        model / "model.onnx",
        save_as_external_data=True,
        location="model.onnx_data",
        size_threshold=0,
    )
    blobs, snapshot = model / "blobs", model / "snapshot"
    blobs.mkdir()
    snapshot.mkdir()

    def download(repository, name):
        """Lays a file out as the hub's cache does."""
        (model / name).rename(blob := blobs / name[::-1])
        (snapshot / name).symlink_to(blob)
        return snapshot / name

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    assert Encoder("someone/model").encode(["cat"]).tolist() == [[1, 0, 0]]


def test_a_relative_folder_serves_a_rebuild_from_anywhere(model, new_base, monkeypatch):
    base = new_base()
    monkeypatch.chdir(model.parent)
    base.build(sample.documents(3), language="en", encoder=model.name)
    monkeypatch.chdir(model)
    assert base.rebuild().encoder == str(model.resolve())
