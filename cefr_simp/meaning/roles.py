"""Who does what to whom, told the same way for active and passive clauses."""

from cefr_simp.parsing.tokens import Token

AGENT, PATIENT = "agent", "patient"


def role_of(token: Token, agent_marker: str) -> tuple[str, Token | None]:
    """The token's role (agent, patient or its preposition, if any), and the word that it has it for."""
    head = token.head
    if head is None:
        return "", None
    if token.dep == "pobj" and head.head:
        return _after_preposition(head.lower, head.head, agent_marker), head.head
    if token.dep.startswith("nsubj"):
        return (PATIENT if _is_passive(head) else AGENT), head
    if token.dep == "obj":
        return PATIENT, head
    if token.dep == "iobj":
        return "recipient", head
    if (marker := token.child("case")) and marker.pos == "ADP":
        return _after_preposition(marker.lower, head, agent_marker), head
    return "", head


def _after_preposition(preposition: str, head: Token, agent_marker: str) -> str:
    return AGENT if preposition == agent_marker and _is_passive(head) else preposition


def _is_passive(verb: Token) -> bool:
    return verb.morph.get("Voice") == "Pass" or verb.child("nsubj:pass", "aux:pass", "obl:agent") is not None
