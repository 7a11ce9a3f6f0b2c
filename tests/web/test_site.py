"""The static site in Chromium: playing, the handheld, and working offline."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

import browser
import hosting
from hosting import Twins, Visitor, code_of
from pencilbadge.web import publishing

chromium, page, host = browser.chromium, browser.page, hosting.host

PHONE = {"device_scale_factor": 3, "is_mobile": True}


def by_code(world, visitor, address, code):
    """The page follows a link, and a simulated badge has the same code typed into it."""
    twins = Twins(world.add(), visitor)
    alone = twins.alone()
    alone.press("start")
    alone.choose("Type a match code")
    alone.type(code.replace("-", ""), alone.scene.speller)
    alone.press("start")
    visitor.page.goto(f"{address}#code={code}")
    twins.agree()
    return twins


def test_a_whole_match_by_keys_with_a_reload_in_the_middle(page, host, world):
    twins = by_code(world, Visitor(page), host.address, code_of("linedrawing"))
    for _ in range(2):
        twins.take_turn()
    moves = twins.table.match.moves
    page.reload()
    world.advance(3000)
    twins.badge.reset()
    twins.badge.settle()
    twins.agree()
    twins.choose("Continue")
    assert twins.table.match.moves == moves > 0
    twins.finish()
    twins.visitor.shows("result")


@pytest.mark.slow
def test_a_whole_match_by_the_drawn_buttons(chromium, host, world):
    with browser.watched(chromium, viewport={"width": 390, "height": 664}, **PHONE) as page:
        page.add_init_script("localStorage['pencilbadge drawn'] = true")
        twins = by_code(world, Visitor(page, touch=True), host.address, code_of("linedrawing", 8))
        twins.take_turn()
        page.set_viewport_size({"width": 844, "height": 390})
        expect(page.locator(".badge")).to_have_attribute("data-shape", "wide")
        twins.finish()
        twins.visitor.shows("result")


@pytest.mark.parametrize("drawn", [True, False])
def test_the_handheld_fits_and_uses_the_room(chromium, host, drawn):
    sizes = [(320, 480), (390, 664), (412, 860), (568, 320), (844, 390), (820, 1100)]
    with browser.watched(chromium, **PHONE) as page:
        page.add_init_script(f"localStorage['pencilbadge drawn'] = {json.dumps(drawn)}")
        visitor = Visitor(page, host.address)
        visitor.press("a")  # a lesson has the most words
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            shapes = ("wide", "phone" if width < 600 else "tall") if drawn else ("beside", "below")
            page.wait_for_timeout(100)
            expect(page.locator(".badge")).to_have_attribute("data-shape", shapes[height > width])
            parts = [visitor.screen, *page.locator(".badge button:visible, #menu").all()]
            boxes = [part.bounding_box() for part in parts]
            edges = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
            for n, (left, top, right, bottom) in enumerate(edges):
                assert min(right - left, bottom - top) > 43.9
                assert left >= 0 and top >= 0 and right <= width and bottom <= height
                for other in edges[:n]:
                    across = min(right, other[2]) - max(left, other[0])
                    assert min(across, min(bottom, other[3]) - max(top, other[1])) < 0.1
            assert max(boxes[0]["width"] / width, boxes[0]["height"] / height) > 0.6
            assert boxes[0]["width"] == pytest.approx(width, abs=0.1) or not width < min(
                height, 600
            )


def test_a_thumb_rolls_round_the_pad_and_a_gamepad_plays(page, host):
    page.add_init_script("window.pads = []; navigator.getGamepads = () => pads")
    visitor = Visitor(page, host.address)
    page.get_by_role("button", name="down").hover()
    page.mouse.down()
    expect(page.locator(".held")).to_have_attribute("data-button", "down")
    page.get_by_role("button", name="right").hover()
    expect(page.locator(".held")).to_have_attribute("data-button", "right")
    page.mouse.up()
    expect(page.locator(".held")).to_have_count(0)
    page.evaluate("pads = [{axes: [], buttons: {0: {pressed: true}}}]")
    visitor.shows("lesson")


def test_sound_lights_and_a_screen_readers_text(page, host, player):
    page.add_init_script("""
        window.heard = [];
        AudioParam.prototype.setValueAtTime = (hertz) => heard.push(hertz);""")
    twins = Twins(player.badge, Visitor(page, host.address))
    assert twins.visitor.text == twins.text
    twins.press("down")
    voice = page.locator(".place [aria-live]")
    expect(voice).to_contain_text(f"Chosen: {twins.scene.menu.names[1]}")
    expect(voice).not_to_contain_text("Pencilbadge")
    page.get_by_role("button", name="START").dispatch_event("click")
    twins.alone().press("start")
    twins.agree()
    twins.choose("Settings")
    twins.point("Self-test")
    twins.alone().press("a")
    page.keyboard.press("a")
    page.wait_for_function(
        "() => document.querySelector('.lights i').style.cssText.includes('rgb(0,0,')"
    )
    twins.visitor.rest()
    assert page.evaluate("heard")[-3:] == [tone.hertz for tone in twins.badge.tones[-3:]]


def test_it_works_offline_and_a_new_release_keeps_the_saves(page, host, monkeypatch):
    visitor = Visitor(page, f"{host.address}#code={code_of('linedrawing')}")
    visitor.shows("play")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    icon = host.folder / json.loads(manifest["data"])["icons"][0]["src"]
    assert Image.open(io.BytesIO(icon.read_bytes())).size == (512, 512)

    newer = "release-0123456789ab"
    publishing.write(
        {
            name.replace(host.release, newer): data.replace(host.release.encode(), newer.encode())
            for name, data in hosting.site_files().items()
        },
        host.folder,
    )
    assert not (host.folder / host.release).exists()
    page.reload()
    visitor.sees("Continue")
    page.evaluate("async () => { await (await navigator.serviceWorker.ready).update(); }")
    expect(page.locator("#notices")).to_contain_text("A new release is ready")

    host.close()
    page.context.set_offline(True)
    devtools.send("Network.clearBrowserCache")
    with page.expect_navigation():
        page.get_by_role("button", name="Use it").click()
    assert newer in page.content()
    page.goto(host.address + "index.html?from=home")
    visitor.sees("Continue")
    visitor.press("a")
    visitor.shows("play")


def test_a_file_that_will_not_load_is_named(page, host):
    (host.folder / host.release / "site/firmware.pack").unlink()
    page.goto(host.address)
    expect(page.locator("#notices")).to_contain_text("firmware.pack: the server said 404")


def test_another_board_is_chosen_and_has_only_its_own_buttons(page, host):
    visitor = Visitor(page, host.address)
    with page.expect_navigation():
        visitor.open("About").get_by_label("Play on a").select_option(label="µGame 22")
    visitor.rest()
    assert visitor.frame().size == (320, 240)
    assert page.locator(".face button, .badge > button").all_inner_texts() == ["X", "O", "Z"]
    visitor.place.get_by_label("select").click(delay=700)
    visitor.shows("more")
    visitor.press("b")
    visitor.shows("home")
