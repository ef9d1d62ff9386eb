"""Unpacking the bundle of the test's results file."""

import shutil
from pathlib import Path

import pandas as pd

import biaslab


def unpacked(**options):
    """The folder, which is `bundle`."""
    biaslab.export(out="bundle.zip", **options)
    shutil.unpack_archive("bundle.zip", "bundle")
    return Path("bundle")


def table(name):
    return pd.read_csv(f"bundle/{name}.csv", keep_default_na=False, na_values=[""])


def all_text():
    files = [path for path in Path("bundle").rglob("*") if path.is_file()]
    return "\n".join(path.read_text("utf-8") for path in files)
