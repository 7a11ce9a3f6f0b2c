"""Off the scripted path. PENCILBADGE_WALKS=200 runs that many seeds for each number of badges."""

import os

import pytest

from pencilbadge.machine import World
from wandering import Wandering

WALKS = int(os.environ.get("PENCILBADGE_WALKS", "2"))
STEPS = 60


@pytest.mark.parametrize("badges", [1, 2, 3])
@pytest.mark.parametrize("seed", range(WALKS))
def test_people_find_a_way_out_agree_on_results_lose_nothing_and_can_review(badges, seed):
    with World(seed) as world:
        wandering = Wandering(world, badges, seed)
        wandering.walk(STEPS)
    print(dict(wandering.counts))
