from cefr_simp.languages.language import Language, SpacyModel

_ABBREVIATIONS = """
    ang. avd. bil. bl.a. ca. d.v.s. dvs. enl. ev. exkl. f.d. f.n. f.ö. fig. fr.o.m. inkl. jfr. kap. kl. m.a.o.
    nr. obs. p.g.a. pga. prop. resp. s. s.k. sid. t.ex. t.o.m. tel. tfn. ung. dr. prof. ex. fr. tr.
    vs. jmf. gm. inst. leg. fil. kand. ordf. tf. bitr. sekr. vol. uppl. övers. pkt. mom.
"""
_CLOSING_ABBREVIATIONS = """
    etc. m.m. m.fl. o.s.v. osv. o.d. e.d. f.kr. e.kr. kr. st. mån. tim. milj. mkr. forts.
    mdr. tkr. sek. ggr. proc. jr. sr.
    jan. feb. febr. mar. apr. jun. aug. sep. sept. okt. nov. dec. tis. ons. tors. fre. lör. sön.
"""
_NUMBERING_ABBREVIATIONS = "jul. art. max. min. tab. v."

SWEDISH = Language(
    code="sv",
    name="Swedish",
    spacy_model=SpacyModel(
        "sv_core_news_md", "3.8.0", "e22f2b0f72d09c9a4c0c649181b868e45c1921ff0a6547a52ca904d38e2cb921", 55
    ),
    dependency_labels={"ROOT": "root"},
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    closing_abbreviations=frozenset(_CLOSING_ABBREVIATIONS.split()),
    numbering_abbreviations=frozenset(_NUMBERING_ABBREVIATIONS.split()),
)
