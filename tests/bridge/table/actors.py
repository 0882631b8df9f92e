"""Each has 7 health boxes, 4 Willpower and Defense 2, and a knife attack on another is 4 dice."""

_TRAITS = {"strength": 3, "dexterity": 2, "stamina": 2, "wits": 2, "resolve": 2, "composure": 2}
_PERSON = {
    "traits": _TRAITS | {"weaponry": 2, "firearms": 2, "drive": 2},
    "weapons": [
        {"id": "knife", "skill": "weaponry", "damage": 1},
        {"id": "derringer", "skill": "firearms", "damage": 1, "range": [5, 10, 20], "capacity": 1},
    ],
}
ANN = {"id": "ann", "name": "Ann", **_PERSON}
BO = {"id": "bo", "name": "Bo", **_PERSON}
THUG = {"id": "thug", "name": "Thug", **_PERSON}
LURKER = {"id": "lurker", "name": "Lurker", "hidden": True, **_PERSON}
CAR = {"id": "car", "name": "Car", "model": "sedan", "weapons": _PERSON["weapons"]}
VAN = {"id": "van", "name": "Van", "model": "suv"}


def stab(seat, actor, target, successes, **fields):
    """The `ok` frame of a GM's knife attack that does this much lethal damage."""
    faces = [8] * successes + [2] * (4 - successes)
    return seat.send("attack", actor=actor, target=target, weapon="knife", faces=faces, **fields)
