import numpy as np
import pytest

from cefr_simp.errors import SetupError
from cefr_simp.models.masked_lm import DEFAULT_MASKED_LM, load_masked_lm
from cefr_simp.records import Span


def gap(before, word, after):
    text = before + word + after
    return text, Span.of(text, len(before), len(before) + len(word))


def test_the_word_that_fits_is_likelier():
    gaps = [gap("Han köpte ", word, " hus.") for word in ("ett", "en", "äta")]
    right, wrong_gender, wrong_word = (each.sum() for each in load_masked_lm().span_log_probabilities(gaps))
    assert 0 > right > wrong_gender > wrong_word


def test_agrees_with_transformers():
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer

    from cefr_simp.models import hub

    folder = hub.snapshot(DEFAULT_MASKED_LM)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForMaskedLM.from_pretrained(folder)
    ids = torch.tensor(tokenizer("Jag bor i Sverige.").input_ids)
    places = torch.arange(1, len(ids) - 1)
    masked = ids.repeat(len(places), 1)
    masked[places - 1, places] = tokenizer.mask_token_id
    with torch.inference_mode():
        expected = model(masked).logits.log_softmax(-1)[places - 1, places, ids[places]]
    [found] = load_masked_lm().token_log_probabilities(["Jag bor i Sverige."])
    np.testing.assert_allclose(found, expected, atol=0.6)


def test_word_order_shows_in_pseudo_perplexity():
    good, bad = load_masked_lm().token_log_probabilities(["I dag är jag hemma.", "Jag dag hemma i är."])
    assert good.mean() > bad.mean()


def test_takes_any_text():
    model = load_masked_lm()
    empty, odd = model.token_log_probabilities(["", "<mask> \ud800"])
    assert len(empty) == 0 and len(odd) > 1 and np.isfinite(odd).all()
    [far_in] = model.span_log_probabilities([gap("Det regnar. " * 400 + "Han köpte ", "ett", " hus.")], 8)
    assert far_in.shape == (1,)
    assert model.span_log_probabilities([]) == []


def test_refuses_another_kind_of_model(tmp_path):
    with pytest.raises(SetupError, match="not a masked RoBERTa model"):
        load_masked_lm(str(tmp_path))
