from cefr_simp.languages.language import Language, SpacyModel

_ABBREVIATIONS = "approx. capt. cf. dr. e.g. fig. gen. gov. i.e. lt. mr. mrs. ms. mt. prof. rev. sen. st. vs."
_CLOSING_ABBREVIATIONS = """
    a.m. p.m. co. corp. etc. inc. jr. ltd. sr. u.k. u.s. al. ave. dept.
    jan. feb. apr. jun. jul. aug. sep. sept. oct. nov. dec. tue. tues. thu. thurs. fri.
"""
_NUMBERING_ABBREVIATIONS = "mar. art. c. ca. ch. max. min. no. nos. p. pp. sec. tel. vol."

ENGLISH = Language(
    code="en",
    name="English",
    spacy_model=SpacyModel(
        "en_core_web_sm", "3.8.0", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121", 13
    ),
    # Only the names change: in this model a preposition still heads its noun, and "be" its predicate.
    dependency_labels={
        "ROOT": "root",
        "agent": "obl:agent",
        "auxpass": "aux:pass",
        "csubjpass": "csubj:pass",
        "dative": "iobj",
        "dobj": "obj",
        "nsubjpass": "nsubj:pass",
        "poss": "nmod:poss",
        "prt": "compound:prt",
        "relcl": "acl:relcl",
    },
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    closing_abbreviations=frozenset(_CLOSING_ABBREVIATIONS.split()),
    numbering_abbreviations=frozenset(_NUMBERING_ABBREVIATIONS.split()),
)
