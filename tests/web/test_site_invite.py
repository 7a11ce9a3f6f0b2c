"""Invitations in Chromium, between separate profiles. tests/network has the exhaustive cases."""

import contextlib
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import hosting
import phones
import relays
from pencilbadge.files import records
from phones import Phone, at_home, play

embedded = relays.embedded


@pytest.fixture(scope="module")
def chromium():
    with phones.launched() as chromium:
        yield chromium


@pytest.fixture
def phone(chromium):
    with contextlib.ExitStack() as stack:

        def pick_up(address, script=""):
            made = Phone(chromium, address, script)
            stack.callback(made.put_away)
            return made

        yield pick_up


def a_turn_each(both):
    for each in both:
        play([other for other in both if other is not each], lambda each=each: each.to_act)
        each.act()


def test_two_phones_on_plain_http_play_on_after_a_reload_and_the_next_day(embedded, phone):
    site = at_home(embedded.site)
    parent = phone(site)
    assert parent.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    parent.choose("Link")
    expect(parent.page.locator("#notices")).to_contain_text("No cable?")
    assert not embedded.relay.connections and not any("/network/" in u for u in parent.asked)
    link = parent.invite()
    parent.says("Waiting for a friend to open the link.")
    child = phone(link)
    both = parent, child
    parent.offer("linedrawing")
    child.join()
    a_turn_each(both)

    child.page.reload()
    child.shows("play")
    child.says("Linked with a friend.")
    child.page.close()
    parent.says("Waiting for a friend. Your match is safe.")
    child.open_a_tab(site)
    expect(child.page.locator("#notices")).to_contain_text("is not finished")
    assert len(embedded.relay.connections) == 1
    child.page.get_by_role("button", name="Go on").click()

    play(both, lambda: parent.finished and child.finished)
    assert sum("You win!" in each.text for each in both) == 1
    key = link.partition("=")[2]
    assert all(url.startswith((site, "blob:")) for each in both for url in each.asked)
    assert (
        not any(key in url.partition("#")[0] for url in child.asked) and key not in child.page.url
    )
    parent.page.locator("#room-bar").click()
    parent.page.get_by_role("button", name="Leave").click()
    child.says("Waiting for a friend to open the link.")
    assert key not in parent.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_without_a_relay_or_with_half_a_link_the_page_says_what_to_do(phone):
    with relays.published(relay="") as site:
        visitor = phone(f"{site}#room=12ab")
        expect(visitor.page.locator("#notices")).to_contain_text("That invitation is not whole")
        visitor.page.get_by_role("button", name="Invite").click()
        expect(visitor.page.get_by_text("pencilbadge site --serve --lan")).to_be_visible()
        assert not any("/network/" in url for url in visitor.asked)


@pytest.mark.slow
def test_a_page_a_badge_on_a_serial_port_and_a_peer_make_a_ring_on_mosquitto(
    phone, player, world, tmp_path
):
    """The relay restarts meanwhile. The page that holds the serial port only looks on."""

    class Usb:
        plugged, unsent, carried_at = True, b"", time.monotonic()

        def carry(self, data):
            self.unsent += data

    def swap(_=None):
        now = time.monotonic()
        world.advance(min(1000 * (now - usb.carried_at), 100))
        sent, usb.unsent, usb.carried_at = usb.unsent, b"", now
        player.badge.usb.expect(bytes(computer.page.evaluate("bytes => swap(bytes)", list(sent))))

    def carry():
        swap()
        if player.screen in ("play", "hide") and player.sees("(A)") and not player.scene.busy:
            player.take_turn()

    with contextlib.ExitStack() as stack:
        relay = stack.enter_context(contextlib.closing(relays.Mosquitto()))
        computer = phone(relay.site, hosting.SERIAL_PORT)
        link = computer.invite()
        computer.shows("meeting")
        computer.press("b")
        computer.open("Two badges").get_by_role("button", name="Connect a real badge").click()
        usb = player.badge.usb.cable = Usb()
        player.choose("Link")
        player.watch = swap  # or the cable would be silent for all of a turn
        child = phone(link)
        out = tmp_path / "match.txt"
        command = [sys.executable, "-m", "pencilbadge", "peer", link, "--out", out]
        peer = stack.enter_context(subprocess.Popen([*command, "--host", "racing", "--players=3"]))
        stack.callback(peer.kill)

        relays.until(lambda: player.sees("offers") and "offers" in " ".join(child.text), carry)
        child.press("a")
        player.choose("Join")
        play([child], lambda: player.table and player.table.match.moves > 3, carry)
        relay.stop()
        child.says("No connection. Trying again… Your match is safe.")
        relay.start()
        play([child], lambda: child.finished and player.screen == "result", carry)
        assert peer.wait(relays.PATIENCE) == 0
    assert records.read(out).match.transcript == player.table.match.transcript
