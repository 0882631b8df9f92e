"""What every screen must pass, in Foundry's stand-in and at the browser table."""

import re
from functools import cache

from tests.browser.foundry.group import MODULE

SERIOUS = """async (include) => {
  const { violations } = await axe.run({ include }, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("body *")]
  .filter((element, index) => index === 0 || /auto|scroll/.test(getComputedStyle(element).overflowX))
  .filter((element) => element.scrollWidth > element.clientWidth + 1)
  .map((element) => `scrolls sideways: ${element.localName}.${element.className}`)"""
SLIPS = re.compile(r"TENAGAIN\.[\w.]+|\bundefined\b|\bNaN\b|\[object \w+\]")


@cache
def axe_source():
    return (MODULE / "node_modules/axe-core/axe.min.js").read_text("utf-8")


def findings(page, scope):
    """Serious axe-core findings within this selector, and words that only a bug would show."""
    if not page.evaluate("'axe' in window"):
        # Evaluated by the debugger, as the page's Content-Security-Policy would refuse a script element.
        page.evaluate(f"() => {{ {axe_source()} }}")
    markup = "".join(page.locator(scope).evaluate_all("parts => parts.map((part) => part.outerHTML)"))
    return page.evaluate(SERIOUS, scope) + SLIPS.findall(markup)


def sideways_scrolling(page):
    return page.evaluate(SIDEWAYS)
