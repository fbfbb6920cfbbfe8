"""First names that show whether a person is "she" or "he". Those that may be either are left out."""

from collections.abc import Sequence

from cefr_simp.languages.editing import words
from cefr_simp.parsing.tokens import Token

_WOMEN = words("""
    agneta alice amanda amy angela anita ann anna anne annie annika astrid barbara barbro birgitta britt
    camilla carina carol caroline catherine cecilia christina christine claire diana ebba elin elisabet
    elisabeth elizabeth ellen elsa emily emma eva fatima frida greta gunilla hanna hannah helen helena
    hillary ida inger ingrid jane jennifer jenny jessica johanna julia karen karin kate katarina kerstin
    kristina laura lena linda linnea lisa louise lucy magdalena maja malin margaret margareta maria marianne
    marie mary michelle monica nancy patricia rachel rebecca sandra sara sarah selma sofia susan susanne
    theresa ulla ulrika åsa
""")
_MEN = words("""
    adam ahmed alexander alfred anders andreas andrew anthony anton august axel barack bengt bill björn bo
    boris brian carl charles christer daniel david donald edward emil eric erik frank fredrik george gunnar
    gustaf gustav göran hans henrik henry håkan ingmar james joe johan john jonas joseph karl kevin lars leif
    lennart magnus marcus mark martin mats matthew mattias michael mikael mike mohammed niklas nils olof
    oskar patrick patrik paul per peter richard robert rolf stefan stephen steve steven sven thomas tom
    tomas ulf vladimir william åke
""")
_ALSO_OTHER_THINGS = words("august bill bo frank hans mark per sofia")


def is_woman(name: Sequence[Token]) -> bool | None:
    """None unless it opens with a known first name."""
    first = name[0].lower
    is_person = (
        first in _WOMEN | _MEN and len(name) <= 3 and (len(name) > 1 or first not in _ALSO_OTHER_THINGS)
    )
    return first in _WOMEN if is_person else None


def names_one(token: Token, woman: bool) -> bool:
    return token.pos == "PROPN" and token.lower in (_WOMEN if woman else _MEN)
