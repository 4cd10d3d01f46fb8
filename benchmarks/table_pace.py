"""Counts the taps and seconds of a deal against the computer, on a phone's screen.

python -m benchmarks.table_pace http://127.0.0.1:8000 [--deals 12] [--quick] [--autoplay]

The player takes no time to think: they pick up in every third deal, pass in the others, and play
their first legal card. So the seconds are what the site itself takes. Passed deals are left out.
A tap that is taken for a slip is repeated until it counts, and is counted once.
"""

import argparse
import shutil
import statistics
import time

from playwright.sync_api import Page, sync_playwright

PICKS_EVERY = 3
CARDS_EDGE = (10, 30)

# What a person would tap now, if anything.
NEXT_TAP = """([bid, autoplay]) => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) =>
    one.offsetWidth && getComputedStyle(one).visibility === "visible");
  if (all(".sent").length) return null;
  const legal = all("#hand [data-move^=play]");
  const playsItself = legal.length === 1 && (autoplay || all("#hand button").length === 1);
  const [first] = [
    ...all(`#next-deal:enabled, #claim, #bury:enabled, [data-move="bid ${bid}"]`),
    ...all("#hand [data-move^=bury]:not([aria-pressed=true])").reverse(),
    ...(playsItself ? [] : legal),
  ];
  return first?.id;
}"""


def play_deal(page: Page, bid: str, *, autoplay: bool) -> tuple[int, bool]:
    """The taps up to and with "Nākamā partija", and whether the deal was played."""
    taps, last = 0, ""
    while True:
        name = page.wait_for_function(NEXT_TAP, arg=[bid, autoplay], timeout=120_000).json_value()
        was_played = name == "next-deal" and not page.locator("[data-contract=passed]").count()
        box = page.evaluate("(id) => document.getElementById(id).getBoundingClientRect()", name)
        x, y = CARDS_EDGE if name.startswith("card") else (box["width"] / 2, box["height"] / 2)
        page.mouse.click(box["x"] + x, box["y"] + y)
        taps, last = taps + (name != last), name
        if name == "next-deal":
            page.wait_for_selector("#next-deal", state="detached")
            return taps, was_played


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--deals", type=int, default=12)
    parser.add_argument("--quick", action="store_true", help="the quick pace")
    parser.add_argument("--autoplay", action="store_true", help="an only legal card plays itself")
    args = parser.parse_args()
    played: list[tuple[int, float]] = []
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell")
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
        for name in ("quick", "autoplay"):
            if getattr(args, name):
                page.add_init_script(f"localStorage['zole.{name}'] = 'on'")
        page.goto(args.url)
        page.get_by_role("button", name="Spēlēt uzreiz").first.click()
        page.wait_for_selector("#hand button")
        while len(played) < args.deals:
            began, bid = time.monotonic(), "pass" if len(played) % PICKS_EVERY else "pick"
            taps, was_played = play_deal(page, bid, autoplay=args.autoplay)
            if was_played:
                played.append((taps, time.monotonic() - began))
    mean_taps, mean_seconds = map(statistics.mean, zip(*played, strict=True))
    print(f"{mean_taps:.1f} taps and {mean_seconds:.1f} s a deal, over {len(played)} deals")


if __name__ == "__main__":
    main()
