"""The demo's folder with another catalogue."""

import shutil
from contextlib import closing

from atelier_son.folder import DEMO, open_shop


def demo_selling(catalogue, directory):
    folder = shutil.copytree(DEMO, directory / "shop", ignore=shutil.ignore_patterns("orders.csv"))
    (folder / "catalogue.csv").write_text(catalogue, encoding="utf-8")
    return closing(open_shop(folder))
