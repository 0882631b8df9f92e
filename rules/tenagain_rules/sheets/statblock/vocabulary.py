"""The names that a stat block may use: the ruleset's own, and the headings and labels of the books."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from tenagain_rules.errors import Invalid
from tenagain_rules.forms.fields import label_of
from tenagain_rules.model.actor_rules import once_per_ruleset
from tenagain_rules.model.dialect import Terms
from tenagain_rules.model.ruleset import Ruleset
from tenagain_rules.rolls.notation.names import index
from tenagain_rules.sheets.statblock.tokens import Token, bare

Shelf = Literal["archetype", "kind", "model", "weapon", "armor"]
Section = Literal["traits", "merits", "powers", "specialties", "gear", "story"]

WORDS_MAX = 6
_HEADINGS: dict[Section, str] = {
    "traits": "attributes attribute skills abilities talents knowledges knowledge mental physical social "
    "stats statistics traits primary secondary tertiary derived combat other virtues pools "
    "mentalskills physicalskills socialskills",
    "merits": "merits merit flaws flaw backgrounds advantages",
    "powers": "disciplines discipline gifts spheres arcana contracts numina powers devotions rituals",
    "specialties": "specialties specialities specialty speciality specializations specialisations",
    "gear": "weapons weapon attacks attack equipment equip gear possessions inventory",
    "story": "description background history biography quote notes note image personality roleplaying "
    "storytelling hints aspirations",
}
_SECTIONS = {word: section for section, words in _HEADINGS.items() for word in words.split()}
# Each is followed by words. Those that a sheet has no field for are left over.
_LABELS = {
    **{key: key for key in ("name", "virtue", "vice", "nature", "mask", "dirge", "derangements", "clan")},
    "fullname": "name",
    "charactername": "name",
    "derangement": "derangements",
    **dict.fromkeys(("type", "kind", "template", "species", "splat"), "kind"),
    **dict.fromkeys(
        (
            *("concept", "demeanor", "demeanour", "covenant", "bloodline", "sect", "sire", "player", "age"),
            *(
                "apparentage",
                "chronicle",
                "embrace",
                "faction",
                "tribe",
                "auspice",
                "breed",
                "experience",
                "xp",
            ),
        ),
        "",
    ),
}
_FIGURES = {
    **{
        key: key for key in ("size", "health", "willpower", "defense", "initiative", "speed", "armor", "soak")
    },
    "sp": "sp",
    "wp": "willpower",
    "armour": "armor",
    "armorrating": "armor",
    "armourrating": "armor",
    "def": "defense",
    "defence": "defense",
    "hp": "health",
    **dict.fromkeys(("init", "initmod", "initiativemod", "initiativemodifier"), "initiative"),
    **dict.fromkeys(("vitae", "vitaeperturn", "vitaeturn", "maxvitae"), "vitae"),
}
_SPELLINGS = {
    "socialise": "socialize",
    "vigour": "vigor",
    "computers": "computer",
    "driving": "drive",
    "intimidate": "intimidation",
    "investigate": "investigation",
    "gen": "generation",
    "conscienceconviction": "conscience",
    **dict.fromkeys(("selfcontrolinstinct", "selfcontrolinstincts"), "self_control"),
    "bp": "blood_potency",
    **dict.fromkeys(
        ("bloodpoolperturn", "bloodpoolmaxperturn", "maxbloodpool", "maximumbloodpool"), "blood_pool"
    ),
}
# Every edition's vampires have these, whether or not the table's rules do anything with them.
_OF_VAMPIRES = ("blood_potency", "generation", "blood_pool", "humanity")
# Labels before a Path and its rating. Not "Path" alone, which is also Thaumaturgy's.
_MORALITY = ("morality", "humanitypath", "humanityroad", "pathofenlightenment", "road")


class Name(Struct, frozen=True):
    sort: Literal["trait", "figure", "label"] | Shelf
    key: str
    title: str = ""

    @property
    def is_rated(self) -> bool:
        return self.sort in ("trait", "figure")

    @property
    def is_thing(self) -> bool:
        return not self.is_rated and self.sort != "label"


class Vocabulary:
    def __init__(self, rules: Ruleset) -> None:
        book = rules.book
        of_kinds = [key for kind in book.kinds.values() for key in kind.traits]
        priced = [
            key for key in book.costs if key not in ("attribute", "skill", "merit", *book.sheet.sections)
        ]
        self.traits = tuple(dict.fromkeys((*rules.trait_keys, *of_kinds, *priced)))
        self.things = list(_things(rules))
        self._short = index(rules.trait_keys)
        self._names = {bare(text): it for it in reversed(self.things) for text in (it.key, it.title)}
        self._names |= {word: Name("label", key) for word, key in _LABELS.items()}
        self._names |= {key: Name("label", key) for key in ("breed", "auspice") if key in book.sheet.blanks}
        if rules.dialect.terms is Terms.POOLS:
            self._names["healthlevels"] = Name("label", "wound_penalties")
            self._names |= dict.fromkeys(_MORALITY, Name("label", "morality"))
        self._names |= {bare(key): Name("trait", key) for key in _OF_VAMPIRES}
        known = (*self.traits, *_OF_VAMPIRES)
        self._names |= {word: Name("trait", key) for word, key in _SPELLINGS.items() if key in known}
        self._names |= {
            bare(text): Name("trait", key) for key in self.traits for text in (key, rules.label(key))
        }
        self._names |= {word: Name("figure", key) for word, key in _FIGURES.items()}

    def named(self, text: str) -> Name | None:
        return self._names.get(bare(text).replace("armoured", "armored"))

    def longest(self, tokens: Sequence[Token], start: int) -> tuple[Name, int] | None:
        """The longest name at `start`, and where it ends. A line may break inside it."""
        found, so_far = None, ""
        for place, token in enumerate(tokens[start : start + WORDS_MAX], start):
            if token.sort == "line" and so_far:
                continue
            if token.is_break or not token.bare:
                break
            so_far += token.bare.replace("armour", "armor")
            if so_far in self._names:
                found = self._names[so_far], place + 1
        return found

    def shortened(self, words: str) -> Name | None:
        """ "str", "ani" or "animal k". Raises Invalid if they begin several traits."""
        found = self._short.shortened(words)
        if found is None or found[1] < len(words):
            return None
        return self._names[bare(found[0])]

    def is_trait(self, words: str) -> bool:
        name = self.named(words)
        try:
            return name.is_rated if name else self.shortened(words) is not None
        except Invalid:
            return False


def _things(rules: Ruleset) -> Iterator[Name]:
    """Of two that are spelt alike, the earlier wins."""
    catalogue = rules.book.catalogue
    yield from (Name("weapon", id, item.name) for id, item in catalogue.weapons.items())
    yield from (Name("armor", id, item.name) for id, item in catalogue.armor.items())
    yield from (Name("kind", id, label_of(id)) for id, kind in rules.book.kinds.items() if not kind.thing)
    for id, archetype in catalogue.archetypes.items():
        yield Name("archetype", id, str(archetype.get("name", label_of(id))))
    yield from (Name("model", id, item.name) for id, item in catalogue.vehicles.items())


@once_per_ruleset
def vocabulary_of(rules: Ruleset) -> Vocabulary:
    return Vocabulary(rules)


def heading(tokens: Sequence[Token], start: int) -> tuple[Section, int] | None:
    """The section that the words at `start` may open, and where they end: "Merits and Flaws"."""
    found: tuple[Section, int] | None = None
    for place, token in enumerate(tokens[start : start + WORDS_MAX], start):
        if token.sort == "word" and token.bare in _SECTIONS:
            section = _SECTIONS[token.bare]
            # "Physical Merits" are merits, and so are "Merits and Other Traits".
            found = (found[0] if found and section == "traits" else section), place + 1
        elif not (found and token.bare == "and"):
            break
    return found
