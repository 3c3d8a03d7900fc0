"""The product beside the plain ADK design, as ratios in one run: `python -m benchmarks`."""
