"""The mended VM keeps what is live through collections, and meters what the published one does."""

import pytest

from pencilbadge.vm import host

# Many times the heap in garbage, while C code holds the only pointers to half-built values.
CHURN = """
def rows(n):
    for i in range(n):
        yield [str(i * j) * 3 for j in range(12)], (1 << 200) * i
total = 0
for turn in range(60):
    kept = sorted(rows(20 + turn % 7), key=lambda row: "".join(row[0])[3:] + str(row[1]))
    table = {" ".join(texts): big for texts, big in kept}
    try:
        raise ValueError(sum(len(key) + big % 97 for key, big in table.items()))
    except ValueError as error:
        total += error.args[0]
print(total)
"""
# Calls, loops, exceptions and generators, with too little garbage for a collection.
WORK = """
import host
def halves(n):
    while n:
        n //= 2
        yield n
for n in (10, 1000, 10**30):
    try:
        print(sorted(halves(n))[50])
    except IndexError:
        print("short")
    host.call("mark", "")
"""


def test_it_survives_collections_that_the_published_vm_does_not(tmp_path, capsys):
    exec(CHURN, {})
    expected = capsys.readouterr().out
    mended = host.run(CHURN, tmp_path, 96 * 1024)
    assert (mended.failed, mended.output) == (False, expected)
    # When this fails, the published VM has been repaired, and roots.py can go.
    assert host.run(CHURN, tmp_path, 96 * 1024, mended=False).output != expected


def test_it_meters_the_same_fuel(tmp_path):
    mended, published = (host.run(WORK, tmp_path, mended=each) for each in (True, False))
    assert not mended.failed and len(mended.calls) == 3
    assert (mended.output, mended.calls) == (published.output, published.calls)
    assert mended.fuel == published.fuel > 0


@pytest.mark.parametrize(("size", "fails"), [(30_000, False), (50_000, True)])
def test_the_heap_is_as_large_as_was_asked(tmp_path, size, fails):
    outcome = host.run(f"bytearray({size})", tmp_path, 48 * 1024)
    assert (outcome.failed, "MemoryError" in outcome.output) == (fails, fails)
