"""The default parser."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import spacy
from spacy.morphology import Morphology
from spacy.tokens import Doc
from thinc.api import NumpyOps

from cefr_simp.languages import Language
from cefr_simp.parsing.parser import Analysis
from cefr_simp.parsing.spacy_models import locate
from cefr_simp.parsing.tokenizer import keep_forms_whole

_COLUMNS: list[Any] = ["ORTH", "LEMMA", "POS", "MORPH", "DEP", "HEAD", "IDX"]
_features = cache(Morphology.feats_to_dict)


class SpacyBackend:
    def __init__(self, language: Language) -> None:
        self.name = f"spacy/{language.spacy_model.name}-{language.spacy_model.version}"
        self._labels = language.dependency_labels
        self._nlp = spacy.load(locate(language.spacy_model), exclude=["ner", "senter"])
        # numpy's BLAS multiplies matrices in half the time of the BLIS that spaCy brings.
        ops = NumpyOps(use_blis=False)
        for _, component in self._nlp.pipeline:
            model = getattr(component, "model", None)
            for layer in model.walk() if model else ():
                layer.ops = ops
        keep_forms_whole(self._nlp.tokenizer, language)

    def analyse(self, sentences: Sequence[str]) -> list[list[Analysis]]:
        docs = self._nlp.pipe(map(self._one_sentence, sentences), batch_size=128)
        return [self._read(doc) for doc in docs]

    def _one_sentence(self, text: str) -> Doc:
        doc = self._nlp.make_doc(text)
        starts: Any = doc.to_array("SENT_START").view("int64")
        starts[1:] = -1
        return doc.from_array(["SENT_START"], starts.view("uint64"))

    def _read(self, doc: Doc) -> list[Analysis]:
        strings = doc.vocab.strings
        table = doc.to_array(_COLUMNS)
        heads = table[:, _COLUMNS.index("HEAD")].astype("int64").tolist()
        return [
            Analysis(
                strings[text],
                strings[lemma].lower(),
                strings[pos],
                _features(strings[morph]),
                self._labels.get(strings[dep], strings[dep]),
                index + heads[index],
                offset,
            )
            for index, (text, lemma, pos, morph, dep, _, offset) in enumerate(table.tolist())
        ]
