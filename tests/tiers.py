"""Shares a long proof between the quick tier and the slow one."""

import pytest


def sampled(cases, quick=1):
    """For `parametrize`: the first `quick` cases always run, and the rest are slow."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    slow = [pytest.mark.slow]
    return [pytest.param(*row, marks=slow * (n >= quick)) for n, row in enumerate(rows)]
