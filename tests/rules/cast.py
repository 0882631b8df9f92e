"""The characters that the rule tests play with. Every figure in a test can be worked out from these."""

REVOLVER = {"id": "revolver", "skill": "firearms", "damage": 2, "harm": "lethal", "range": [20, 40, 80]}
BLADE = {"id": "blade", "skill": "weaponry", "damage": 1, "harm": "lethal"}
DART = {"id": "dart", "skill": "athletics", "damage": 1, "harm": "lethal", "range": [5, 10, 20]}

# Health 7, Willpower 5, initiative 6. Defense 2 in nwod, 4 in requiem2e.
INES = {
    "id": "ines",
    "name": "Ines",
    "traits": {
        "strength": 2,
        "dexterity": 3,
        "stamina": 2,
        "intelligence": 3,
        "wits": 2,
        "resolve": 2,
        "presence": 2,
        "manipulation": 4,
        "composure": 3,
        "athletics": 2,
        "brawl": 1,
        "drive": 2,
        "firearms": 3,
        "weaponry": 3,
        "medicine": 2,
        "subterfuge": 3,
        "intimidation": 1,
    },
    "specialties": {"subterfuge": ["Lying"]},
    "weapons": [REVOLVER, BLADE, DART],
}
# Health 7, Willpower 4, initiative 4, Defense 2.
BRUNO = {
    "id": "bruno",
    "name": "Bruno",
    "traits": {
        "strength": 4,
        "dexterity": 2,
        "stamina": 2,
        "wits": 2,
        "resolve": 2,
        "composure": 2,
        "brawl": 2,
        "weaponry": 3,
        "firearms": 4,
    },
    "weapons": [BLADE, REVOLVER],
}

# 30 Damage Capacity, Willpower 5, six dice with any weapon.
VEGA = {
    "id": "vega",
    "name": "Vega",
    "traits": {
        "strength": 2,
        "dexterity": 3,
        "stamina": 3,
        "perception": 3,
        "intelligence": 2,
        "wits": 2,
        "firearms": 3,
        "melee": 3,
        "brawl": 3,
        "medicine": 2,
        "drive": 2,
        "willpower": 5,
    },
    "weapons": [
        {"id": "carbine", "skill": "firearms", "damage": "2d10", "range": 40},
        {"id": "sabre", "skill": "melee", "damage": "1d10+str"},
        {"id": "cannon", "skill": "firearms", "damage": "2d6x10", "scale": "mdc", "range": 40},
    ],
}
# 40 Damage Capacity, Willpower 3, initiative 4.
OKORO = {
    "id": "okoro",
    "name": "Okoro",
    "traits": {"dexterity": 2, "stamina": 4, "wits": 2, "firearms": 4, "dodge": 1, "willpower": 3},
}


def blanks(count):
    """Dice that neither succeed nor cancel, at any difficulty above 2."""
    return [2] * count


def scoring(successes, of):
    """`of` dice, of which `successes` succeed and none is rolled again at 10-again."""
    return [8] * successes + blanks(of - successes)
