"""Written-style function words whose plain twins need more than a swap."""

import re
from collections.abc import Iterator

from cefr_simp.languages.editing import Change, Patch, View, cased_like, change, has, joined, swap
from cefr_simp.languages.sv.rules import inflection
from cefr_simp.languages.sv.rules.clauses import ends_here, main_clause
from cefr_simp.languages.sv.rules.noun_phrases import mid_sentence, opening_phrase
from cefr_simp.languages.sv.rules.word_order import is_finite, opening_adverbs

_PLAIN = {"denna": "den här", "detta": "det här", "dessa": "de här"}
_IN_COMPOUNDS = {
    "taga": "ta",
    "tager": "tar",
    "tagas": "tas",
    "draga": "dra",
    "drager": "drar",
    "dragas": "dras",
    "giva": "ge",
    "giver": "ger",
    "givas": "ges",
    "gives": "ges",
    "givit": "gett",
    "givits": "getts",
    "bliva": "bli",
    "bliver": "blir",
}
_MODERN = _IN_COMPOUNDS | {
    "skall": "ska",
    "sade": "sa",
    "hava": "ha",
    "äro": "är",
    "voro": "var",
    "bedja": "be",
}
_OLD_FORM = re.compile(rf"(\w*?)({'|'.join(_MODERN)})")
_CONTRASTS = ("dock", "emellertid", "däremot")
_AGREEMENT = {"denna": ("Sing", "Com"), "detta": ("Sing", "Neut"), "dessa": ("Plur", None)}


def plain_demonstratives(view: View) -> Iterator[Change]:
    """denna regel -> den här regeln"""
    for token in view.tokens:
        if token.lower not in _PLAIN or view.word(token.index - 1) == "före" or has(view.tokens, [":"]):
            continue
        reason = f'"{_PLAIN[token.lower]}" is the everyday form of "{token.lower}".'
        patch = swap([token], cased_like(token, _PLAIN[token.lower]))
        phrase, following = opening_phrase(view.tokens[token.index :]), view.at(token.index + 1)
        if token.pos == "PRON" and following:
            # "göra detta" and "detta enligt" are set ways to point back, where "det här" would point out.
            done = any(inflection.lemma(each.lower) == "göra" for each in view.tokens[: token.index][-4:])
            if token.lower == "detta" and not done and (is_finite(following) or following.pos == "PUNCT"):
                subject = is_finite(following) and following.lower not in ("är", "var")
                yield change("word", reason, swap([token], cased_like(token, "det")) if subject else patch)
        elif (
            token.pos == "DET"
            and len(phrase) > 1
            and all(each.pos in ("ADJ", "NUM", "ADV") for each in phrase[1:-1])
        ):
            noun, (number, gender) = phrase[-1], _AGREEMENT[token.lower]
            agrees = noun.morph.get("Number") == number and gender in (None, noun.morph.get("Gender"))
            goes_on = view.word(noun.index + 1) in ("och", "eller", "samt", "-", "/") and view.pos(
                noun.index + 2
            ) in ("NOUN", "ADJ")
            definite = inflection.definite(noun) if noun.pos == "NOUN" and noun.text == noun.lower else None
            if (
                agrees
                and definite
                and (definite != noun.lower or definite.endswith("an"))
                and not goes_on
                and view.pos(noun.index + 1) not in ("NOUN", "PROPN", "NUM")
            ):
                yield change("word", reason, patch, swap([noun], definite))


def modern_forms(view: View) -> Iterator[Change]:
    """skall -> ska, bidraga -> bidra"""
    for token in view.body:
        old = _OLD_FORM.fullmatch(token.lower)
        if not old or token.pos not in ("VERB", "AUX") or token.text[1:] != token.lower[1:]:
            continue
        new = old[1] + _MODERN[old[2]]
        if not old[1] or (len(old[1]) > 1 and inflection.lemma(new) and old[2] in _IN_COMPOUNDS):
            reason = f'"{new}" is the everyday form of "{token.lower}".'
            yield change("word", reason, swap([token], cased_like(token, new)))


def plain_pairs(view: View) -> Iterator[Change]:
    """såväl barn som vuxna -> både barn och vuxna"""
    for token in view.tokens:
        later = view.tokens[token.index + 1 :] if token.lower == "såväl" else []
        second = [each for each in later if each.lower == "som"]
        if len(second) != 1 or not 1 < second[0].index - token.index < 7:
            continue
        if not has(later, ["och", ",", "eller"]) and view.pos(second[0].index + 1) not in ("VERB", "AUX"):
            patches = swap([token], cased_like(token, "både")), swap(second, "och")
            yield change("word", '"både ... och" is plainer than "såväl ... som".', *patches)


def plain_additions(view: View) -> Iterator[Change]:
    """ytterligare två veckor -> två veckor till"""
    for token in view.body[1:]:
        phrase = opening_phrase(view.tokens[token.index + 1 :]) if token.lower == "ytterligare" else []
        if (
            len(phrase) == 2
            and (phrase[0].pos == "NUM" or has(phrase[:1], ["en", "ett"]))
            and view.pos(token.index - 1) != "DET"
            and (phrase[-1] is view.body[-1] or ends_here(view, phrase))
        ):
            yield change(
                "word",
                '"till" is plainer than "ytterligare".',
                swap([token, phrase[-1]], f"{view.say(phrase)} till"),
            )


def plain_relatives(view: View) -> Iterator[Change]:
    """regler, vilka gäller -> regler, som gäller"""
    for token in view.tokens[2:]:
        if token.lower not in ("vilka", "vilken"):
            continue
        noun = token.index - 1 - (view.word(token.index - 1) == ",")
        following = view.at(token.index + 1 + len(opening_adverbs(view.tokens[token.index + 1 :])))
        if view.pos(noun) == "NOUN" and following and is_finite(following):
            asks = view.tokens[-1].text == "?" or has(view.tokens, ["frågan", "fråga", ":"])
            if not asks and (view.tokens[noun].morph.get("Number") == "Plur") == (token.lower == "vilka"):
                yield change("word", f'"som" is plainer than "{token.lower}".', swap([token], "som"))


def plain_contrast(view: View) -> Iterator[Change]:
    """Det är dock svårt. -> Men det är svårt."""
    main = main_clause(view.body)
    if not main or main.lead or not view.is_statement or has(view.tokens, ["men"]):
        return
    if (
        has(main.front, _CONTRASTS)
        and len(main.front) == 1
        and main.is_certain
        and ends_here(view, main.subject)
    ):
        if main.subject[0].index == main.verb.index + 1 and not has(main.subject, ["sin", "sitt", "sina"]):
            opening = joined("Men", view.say(main.subject), main.verb.text)
            yield change(
                "word",
                f'"men" is more common than "{view.word(0)}".',
                swap([main.front[0], main.subject[-1]], opening),
            )
        return
    slot = main.subject[-1].index + 1 if main.inverted else main.verb.index + 1
    word = next(
        (each for each in view.tokens[main.verb.index + 1 : slot + 1] if each.lower in _CONTRASTS), None
    )
    first = mid_sentence(view, view.tokens[:1])
    if word and first and view.pos(word.index + 1) != "PUNCT":
        yield change(
            "word",
            f'"men" is more common than "{word.lower}".',
            swap(view.tokens[:1], joined("Men", first)),
            Patch(view.tokens[word.index - 1].end, word.end, ""),
        )
