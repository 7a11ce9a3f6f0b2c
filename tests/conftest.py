import pytest
from hypothesis import settings

import pencilbadge  # noqa: F401  (puts the firmware on the import path)

pytest.register_assert_rewrite("contract", "flows")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
