import pytest


def seeds(count, *, quick):
    """Parameters for a property test. Those after the first `quick` run only with --all."""
    return [pytest.param(seed, marks=[] if seed < quick else pytest.mark.slow) for seed in range(count)]
