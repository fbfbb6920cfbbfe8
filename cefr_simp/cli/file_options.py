"""The options for documents and tables."""

from pathlib import Path
from typing import Annotated

from typer import Option

Sheet = Annotated[
    str | None, Option("--sheet", metavar="NAME", help="Of an .xlsx file, if several sheets have the column.")
]
Report = Annotated[
    Path | None, Option("--report", metavar="FILE.html", help="Show source and result side by side.")
]
Glossary = Annotated[
    Path | None,
    Option("--glossary", metavar="FILE", help="List the hard words that remain: .txt, .md, .csv or .xlsx."),
]
