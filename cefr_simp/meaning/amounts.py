"""Finds numbers, dates and times, and tells when two say the same: "tre" and "3", "7 days" and "a week"."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

_LETTER = r"[^\W\d_]"
_YEAR_RANGE = re.compile(r"(\d\d)\d\d[-–/]$")
_PERCENT = "percent"
_MONTH = "month"
_ROUNDING = 0.03
"""Allowed where one unit is converted to another: a third is 33 percent."""


def items(listing: str) -> list[str]:
    return [" ".join(item.split()) for item in listing.split(",")]


class Value(NamedTuple):
    number: float
    dimension: str = ""
    unit: float = 1.0

    def equals(self, other: Value) -> bool:
        if not (self.dimension and other.dimension):
            return math.isclose(self.number, other.number, rel_tol=1e-13)
        tolerance = 1e-13 if self.unit == other.unit else _ROUNDING
        return self.dimension == other.dimension and math.isclose(
            self.number * self.unit, other.number * other.unit, rel_tol=tolerance
        )


class Amount(NamedTuple):
    start: int
    end: int
    values: tuple[Value, ...]
    """Each way to read it."""
    certain: bool
    """False for words that are often no number at all, such as "en" and "second"."""

    @property
    def is_month(self) -> bool:
        return self.values[0].dimension == _MONTH

    def equals(self, other: Amount) -> bool:
        return any(own.equals(value) for own in self.values for value in other.values)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(re.escape(word).replace(r"\ ", r"\s") for word in sorted(words, key=len, reverse=True))


def _numbered(listing: str, start: int, step: int = 1) -> dict[str, float]:
    return {word: start + at * step for at, item in enumerate(items(listing)) for word in item.split("|")}


def _keyed(table: Mapping[str, str]) -> dict[str, float]:
    return {word: float(value) for value, listing in table.items() for word in items(listing)}


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


class AmountFinder:
    def __init__(self, words: Mapping[str, Any], units: Mapping[str, Any], decimal_mark: str) -> None:
        self._decimal_mark = decimal_mark
        self._ordinals = _numbered(words["ordinals"], 1)
        self._small = _numbered(words["cardinals"], 0) | _numbered(words["tens"], 20, 10) | self._ordinals
        self._scales = _keyed(words["scales"])
        self._fractions = _keyed(words["fractions"])
        self._months = _numbered(words["months"], 1)
        self._implied = _keyed(words["implied"])
        self._uncertain = frozenset(items(words["uncertain"]))
        self._units = {
            word: (dimension, size)
            for dimension, table in units.items()
            for word, size in _keyed(table).items()
        }

        def pattern(source: str) -> re.Pattern[str]:
            return re.compile(source, re.IGNORECASE | re.VERBOSE)

        def phrase(name: str) -> str:
            return "(?:" + words.get(name, "(?!)").replace(" ", r"\s") + ")"

        small = _any_of(word for word, value in self._small.items() if value < 20 or word in self._ordinals)
        ones = _any_of(word for word, value in self._small.items() if 0 < value < 10)
        tens, scale = _any_of(items(words["tens"])), _any_of(self._scales)
        below_100 = rf"(?:(?:{tens})(?:[\s-]?(?:{ones}))?|{small})"
        remainder = rf"\s?(?:{phrase('joiner')}\s)?{below_100}(?:(?!{_LETTER})|(?={scale}))"
        scaled = rf"(?:\s?(?:{scale})(?:{remainder}|{below_100})?)"
        unit = rf"(?:{_any_of(self._units)})(?!{_LETTER})"
        self._atom = pattern(_any_of([*self._small, *self._scales]))
        self._amount = pattern(rf"""
            (?P<date>\b\d{{4}}-[01]\d-[0-3]\d\b)
            | (?<!\w)(?P<month>{_any_of(self._months)})(?!{_LETTER})
            | (?<!\w){phrase("half_hour_before")}\s(?P<half_hour>{small}|\d\d?)\b(?!\s{unit})
            | (?P<currency>[$€£]\s?)?
              (?: (?P<sign>(?<![^\s(])(?<!\d\s)[-−])?
                  (?P<digits>[1-9]/[1-9]\b(?!/)|\d{{1,3}}(?:[\s,.]\d{{3}}(?!\d)){{1,6}}(?:[.,]\d{{1,9}})?
                             |\d\d?:\d\d\b|\d{{1,15}}(?:[.,]\d{{1,9}})?)
                  (?P<ordinal>{phrase("ordinal_ending")}\b)?
                | (?<!\w)(?=\w) )
              (?P<words>(?(digits)|(?:{phrase("article")}\s(?=(?:{scale}|{unit}))|{below_100})?))
              (?P<half>\s{phrase("and_a_half")})?
              (?:[\s-]?(?P<fraction>{_any_of(self._fractions)}))?
              (?P<scales>{scaled}{{0,6}})
              (?:[\s-]?(?P<unit>{unit})|(?(digits)|(?<=\S)(?!{_LETTER})))
        """)
        self._every = pattern(rf"\b{phrase('every')}[\s-]$")
        self._clock = pattern(rf"\b{phrase('clock')}\s?$")
        self._afternoon = pattern(rf"[^.]{{0,9}}?{phrase('afternoon')}")
        self._decade = pattern(phrase("decade_ending"))
        self._out_of = pattern(rf"\s{phrase('out_of')}\s")

    def find(self, text: str) -> list[Amount]:
        found: list[Amount] = []
        for amount in (each for match in self._amount.finditer(text) for each in self._read(match)):
            if found and self._out_of.fullmatch(text, found[-1].end, amount.start):
                part, whole = found[-1].values[0].number, amount.values[0].number
                if 0 < part < whole:
                    share = _share(part / whole)
                    found[-1] = found[-1]._replace(values=(*found[-1].values, share))
                    amount = amount._replace(values=(*amount.values, share))
            found.append(amount)
        return found

    def implied(self, forms: Iterable[str], start: int, end: int) -> Amount | None:
        """The number that an ordinary word may stand for: "both", "daily", or the start of "treårig"."""
        for form in forms:
            if form in self._implied:
                return Amount(start, end, (Value(self._implied[form]),), False)
            if form in self._units:
                return Amount(start, end, (Value(1, *self._units[form]),), False)
            if (match := self._atom.match(form)) and len(match[0]) > 2 and len(form) > match.end() + 3:
                return Amount(start, end, (Value(self._spelt(match[0])),), False)
        return None

    def _read(self, match: re.Match[str]) -> Iterator[Amount]:
        start, end = match.span()
        if match["date"]:
            for first, last, dimension in ((0, 4, ""), (5, 7, _MONTH), (8, 10, "")):
                yield Amount(
                    start + first, start + last, (Value(int(match[0][first:last]), dimension),), True
                )
        elif month := _plain(match["month"] or ""):
            dated = any(character.isdigit() for character in match.string[max(start - 5, 0) : end + 3])
            if month in self._months and (
                dated or month not in self._uncertain or (start and match[0].istitle())
            ):
                yield Amount(start, end, (Value(self._months[month], _MONTH),), True)
        elif hour := match["half_hour"]:
            time = (int(hour) if hour.isdigit() else self._spelt(hour)) - 1 + 0.30
            yield Amount(start, end, (Value(time), Value(time + 12)), True)
        elif any(match[part] for part in ("digits", "words", "fraction", "scales")):
            head = _plain(match.string[start : match.end("scales")])
            yield Amount(start, end, self._values(match), not self._uncertain.issuperset(head.split()))

    def _values(self, match: re.Match[str]) -> tuple[Value, ...]:
        words = _plain(match["words"])
        numbers = self._written(match["digits"]) if match["digits"] else [self._spelt(words)]
        if match["half"]:
            numbers = [number + 0.5 for number in numbers]
        if match["fraction"]:
            numbers = [number / self._fractions.get(_plain(match["fraction"]), 1) for number in numbers]
        numbers = [self._spelt(match["scales"], number) * (-1 if match["sign"] else 1) for number in numbers]
        number, unit = numbers[0], _plain(match["unit"] or "")

        if currency := _plain(match["currency"] or ""):
            size = 1e6 if unit == "m" else 1
            return tuple(Value(each * size, *self._units[currency]) for each in numbers)
        if unit in self._units:
            values = [Value(each, *self._units[unit]) for each in numbers]
            return (*values, Value(number * 1e6)) if unit == "m" else tuple(values)

        values = [Value(each) for each in numbers]
        before = max(match.start() - 9, 0), match.start()
        if 0 < number < 1:
            values.append(_share(number))
        if (
            number
            and (match["ordinal"] or words in self._ordinals)
            and self._every.search(match.string, *before)
        ):
            values.append(_share(1 / number))
        if number < 12 and (
            self._afternoon.match(match.string, match.end())
            or (words and self._clock.search(match.string, *before))
        ):
            values.append(Value(number + 12))
        if number > 1900 and self._decade.match(match.string, match.end()):
            values.append(Value(number % 100))
        if number < 100 and (century := _YEAR_RANGE.search(match.string, *before)):
            values.append(Value(100 * int(century[1]) + number))
        return tuple(values)

    def _written(self, digits: str) -> list[float]:
        """A time is read as a decimal, so that 14:30 is 14.30 and 14.00 is 14."""
        if "/" in digits:
            return [int(digits[0]) / int(digits[2])]
        *whole, last = re.split(r"\D", digits)
        if not whole:
            return [float(last)]
        mark = digits[-len(last) - 1]
        decimal, grouped = float(f"{''.join(whole)}.{last}"), float("".join(whole) + last)
        if len(last) == 3 and (mark != self._decimal_mark or digits.count(mark) > 1):
            return [grouped]
        return [decimal, grouped] if last == "000" else [decimal]

    def _spelt(self, words: str, current: float | None = None) -> float:
        """The value of number words, which may follow a number that is already read."""
        total = 0.0
        for atom in map(str.lower, self._atom.findall(words)):
            if atom in self._scales:
                current = (current or 1) * self._scales[atom]
                if self._scales[atom] >= 1000:
                    total, current = total + current, 0
            else:
                current = (current or 0) + self._small.get(atom, 0)
        return total + (1 if current is None else current)


def _share(fraction: float) -> Value:
    return Value(fraction, _PERCENT, 100)
