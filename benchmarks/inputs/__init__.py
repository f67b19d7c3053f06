"""Key presses, clicks and taps for what a table does most, counted by the pages that receive them.

Each module here with `BUDGETS` is a scenario. Its `measure(laptop, new_phone)` starts on the page of the
sample Roma Nocturna, with no fight running, and returns a count for each name in its budgets.
"""

import argparse
import json
import pkgutil
import sys
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

from playwright.sync_api import Browser, Page

from benchmarks.browsing import LAPTOP, PHONE, chromium, first_run
from benchmarks.inputs.counting import with_counter
from sictransit.launcher.console import Problem


def scenarios() -> list[ModuleType]:
    modules = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    return [module for module in modules if hasattr(module, "BUDGETS")]


def measure(scenario: ModuleType, laptop: Page, new_phone: Callable[[], Page]) -> dict[str, int]:
    with_counter(laptop).reload()
    figures: dict[str, int] = scenario.measure(laptop, lambda: with_counter(new_phone()))
    return figures


def on_a_first_run(scenario: ModuleType, browser: Browser) -> dict[str, int]:
    with first_run() as link:
        laptop = browser.new_page(**LAPTOP)
        laptop.goto(link)
        laptop.get_by_role("link", name="Roma Nocturna").first.click()
        laptop.wait_for_url("**/campaigns/*/")
        try:
            return measure(scenario, laptop, lambda: browser.new_page(**PHONE))
        finally:
            for context in browser.contexts:
                context.close()


def main(argv: list[str]) -> int:
    budgets = {name: most for scenario in scenarios() for name, most in scenario.BUDGETS.items()}
    parser = argparse.ArgumentParser(prog="bench inputs", description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these of {', '.join(budgets)}")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(argv)
    if unknown := [name for name in options.names if name not in budgets]:
        parser.error(f"there is no scenario called {unknown[0]}. Choose from {', '.join(budgets)}")
    budgets = {name: budgets[name] for name in options.names or budgets}
    measured: dict[str, int] = {}
    try:
        with chromium() as browser:
            for scenario in scenarios():
                if budgets.keys() & scenario.BUDGETS.keys():
                    measured |= on_a_first_run(scenario, browser)
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 2
    figures = {name: measured[name] for name in budgets}
    if options.json:
        print(json.dumps(figures | {"budgets": budgets}, indent=2))
    else:
        for name, inputs in figures.items():
            print(f"{name:<20}{inputs:>3} of at most {budgets[name]}")
    return 0 if all(figures[name] <= most for name, most in budgets.items()) else 1
