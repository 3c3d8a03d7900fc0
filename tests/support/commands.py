"""Running the product as its users do."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(program, *arguments, **options):
    """Runs a program that is installed beside this Python."""
    command = [Path(sys.executable).with_name(program), *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
