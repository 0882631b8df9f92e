import pytest
from markdown_it import MarkdownIt

from tenagain_bridge.archive.gamelog import escaped
from tests.support.archives import RULESETS, restored, seen
from tests.support.bridge import tenagain

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_gm_reads_every_entry_with_its_dice(ruleset, tmp_path):
    log = tenagain("table", "log", f"Old {ruleset}", "--data", restored(tmp_path / "data")).stdout
    for entry in seen(ruleset)["gm"]["entries"]:
        (line,) = [line for line in log.splitlines() if f" · {entry['seq']} · " in line]
        if entry["kind"] == "roll":
            assert " ".join(map(str, entry["result"]["faces"])) in line
    page = MARKDOWN.render(log)
    assert "Inês &lt;b&gt;王&lt;/b&gt; *Vale* attacks The Warden" in page
    assert all(text in page for text in ("the _locked_ door", "a secret ambush", "Lurker", "Wrong token"))


def test_the_players_log_keeps_the_secrets(tmp_path):
    tenagain("table", "log", "Old nwod", tmp_path / "log.md", "--players", "--data", restored(tmp_path / "d"))
    log = (tmp_path / "log.md").read_text("utf-8")
    assert "attacks The Warden" in log
    assert not any(secret in log.lower() for secret in ("ambush", "lurker", ", hidden"))


@pytest.mark.parametrize(
    "text",
    ["# Big", "- a", "+ a", "1. a", "2) a", "> a", "---", "*a* _b_ `c` ~~d~~", "![a](b)", "<i>&amp;", "a\\"],
)
def test_users_text_stays_text(text):
    _, inline, _ = MARKDOWN.parse(escaped(text))
    assert [(child.type, child.content) for child in inline.children] == [("text", text)]


def test_users_text_stays_on_its_line_and_cannot_drive_a_terminal():
    assert escaped("a\nb\x1bc") == "a b c"
