import numpy as np
import pytest

from cefr_simp.errors import SetupError
from cefr_simp.models import hub
from cefr_simp.models.encoder import DEFAULT_ENCODER, load_encoder

TEXTS = ["Tåget går klockan tre.", "The library is closed on Sundays."]


def test_a_folder_that_is_not_converted_gives_the_same_vectors(tmp_path):
    # Without modules.json the model goes through sentence-transformers, with mean pooling.
    for file in hub.snapshot(DEFAULT_ENCODER).iterdir():
        if file.is_file() and file.name != "modules.json":
            (tmp_path / file.name).symlink_to(file.resolve())
    plain, fast = load_encoder(str(tmp_path)).embed(TEXTS), load_encoder().embed(TEXTS)
    assert np.allclose(np.linalg.norm(fast, axis=1), 1, atol=1e-5)
    assert (plain * fast).sum(axis=1).min() > 0.99


def test_nothing_is_cut_at_the_token_limit():
    opening = "Tåget går klockan tre. " * 30
    one, other = load_encoder().encode([opening + "Hunden sover. " * 20, opening + "Skatten höjs. " * 20])
    assert one.vector @ other.vector < 0.98
    assert len(one.tokens) == len(one.offsets) > 128


def test_a_folder_without_a_model_is_a_one_line_error(tmp_path):
    with pytest.raises(SetupError, match="Could not load the model") as error:
        load_encoder(str(tmp_path))
    assert "\n" not in str(error.value)


def test_a_text_has_the_same_vector_alone_and_among_many_batches():
    texts = ["Tåget går klockan fem. " * count for count in range(1, 20)]
    encoder = load_encoder()
    together = encoder.embed(texts)
    encoder.clear()
    alone = np.concatenate([encoder.embed([text]) for text in texts])
    assert np.allclose(together, alone, atol=0.01)
