"""Lists the packages, since pyproject.toml cannot both discover some and map others in from outside."""

from setuptools import find_namespace_packages, setup

DATA_FOLDERS = {"cefr_simp.agent": "agent", "cefr_simp.prompts": "prompts"}

setup(
    package_dir={"cefr_simp": "cefr_simp", **DATA_FOLDERS},
    packages=[
        *find_namespace_packages(include=["cefr_simp*"]),
        *DATA_FOLDERS,
        *(f"cefr_simp.prompts.{folder}" for folder in find_namespace_packages("prompts")),
    ],
)
