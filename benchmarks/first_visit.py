"""`python -m benchmarks.first_visit`: how long a phone on a slow line waits for the rules, and a table."""

from argparse import ArgumentParser
from statistics import median
from tempfile import TemporaryDirectory
from time import time
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.programs import CHROMIUM
from benchmarks.servers import Site, find
from play.catalog import CATALOG

LINE = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
READING = 3  # seconds from a page's largest paint to the tap

# Notes when things happen, in seconds by the clock, so that two pages' times can be compared.
WATCH = """
window.times = {};
const note = (what, at = performance.now()) => (times[what] = (performance.timeOrigin + at) / 1000);
note("asked", 0);
new PerformanceObserver((paints) => note("painted", paints.getEntries().at(-1).startTime))
  .observe({ type: "largest-contentful-paint" });
new PerformanceObserver((paints) => note("first painted", paints.getEntries().at(-1).startTime))
  .observe({ type: "paint" });
addEventListener("DOMContentLoaded", () => note("scripts run"));
addEventListener("htmx:ws:after:connection", () => note("connected"));
addEventListener("click", () => (sessionStorage.tapped = note("tapped")), { capture: true });
"""
LIVE = "() => Math.max(times['first painted'], times['scripts run'], times.connected)"  # NaN until all three


class Wait(NamedTuple):
    seconds: float
    requests: float  # that were answered over the line before the wait was over
    kilobytes: float


class Traffic:
    """Slows a page's line, and notes what comes over it."""

    def __init__(self, page: Page) -> None:
        self.answers: list[tuple[float, int]] = []  # when each ended, and its bytes
        self.clock_offset = 0.0
        devtools = page.context.new_cdp_session(page)
        devtools.on("Network.requestWillBeSent", self.on_request)
        devtools.on("Network.loadingFinished", self.on_answer)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", LINE)

    def on_request(self, event: dict[str, Any]) -> None:
        self.clock_offset = event["wallTime"] - event["timestamp"]
        if redirect := event.get("redirectResponse"):
            self.answers.append((event["wallTime"], redirect["encodedDataLength"]))

    def on_answer(self, event: dict[str, Any]) -> None:
        self.answers.append((event["timestamp"] + self.clock_offset, event["encodedDataLength"]))

    def between(self, start: float, end: float) -> Wait:
        sizes = [size for at, size in self.answers if size and start <= at <= end]
        return Wait(end - start, len(sizes), sum(sizes) / 1000)


def visit(browser: Browser, url: str) -> dict[str, Wait]:
    # The service worker's requests would escape the throttle, and with them all that it passes on.
    with browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, service_workers="block"
    ) as phone:
        page = phone.new_page()
        page.add_init_script(WATCH)
        traffic = Traffic(page)
        page.goto(url)
        painted = page.wait_for_function("() => times.painted").json_value()
        page.wait_for_timeout(1000 * max(0, painted + READING - time()))
        rules = page.evaluate("times")
        page.get_by_role("button", name="Play free now").first.tap()
        page.wait_for_url("**/room/*/")
        live = page.wait_for_function(LIVE).json_value()
        tapped = float(page.evaluate("sessionStorage.tapped"))
        return {
            "largest paint": traffic.between(rules["asked"], rules["painted"]),
            "all before the tap": traffic.between(rules["asked"], tapped),
            "tap to a live table": traffic.between(tapped, live),
        }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5, help="to each page, of which the median is given")
    count = parser.parse_args().visits
    with (
        TemporaryDirectory() as folder,
        Site(folder, TENS_RATE_LIMITS="off") as site,
        sync_playwright() as run,
    ):
        browser = run.chromium.launch(executable_path=find(*CHROMIUM.programs))
        for path in ["/", *(f"/{game}/how-to-play/" for game in CATALOG)]:
            visit(browser, site.url + path)  # the visitor is new, but the server has had others
            visits = [visit(browser, site.url + path) for _ in range(count)]
            for name in visits[0]:
                wait = Wait(*map(median, zip(*(each[name] for each in visits), strict=True)))
                print(
                    f"{path:30}{name:21}{wait.seconds:5.2f} s{wait.requests:4.0f} requests"
                    f"{wait.kilobytes:5.0f} KB"
                )


if __name__ == "__main__":
    main()
