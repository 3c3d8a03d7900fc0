"""Watch a customer search, order and track on the demo shop. The code is in `atelier_son/cli/demo.py`."""

from atelier_son.cli import main

if __name__ == "__main__":
    main(["demo"])
