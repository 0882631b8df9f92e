"""The health track (S8)."""

from tenagain_rules.model.actor import Damage, Wounds
from tenagain_rules.model.sheet import Harm


def marked(track: Wounds, hit: Wounds, boxes: int) -> Wounds:
    """The track after a hit. Its worst damage is marked first, as it sits leftmost."""
    bashing, lethal, aggravated = track.bashing, track.lethal, track.aggravated
    free = boxes - bashing - lethal - aggravated
    if hit.total <= free:
        return Wounds(bashing + hit.bashing, lethal + hit.lethal, aggravated + hit.aggravated)

    free = max(0, free)
    fits = min(free, hit.aggravated)
    from_bashing = min(bashing, hit.aggravated - fits)
    from_lethal = min(lethal, hit.aggravated - fits - from_bashing)
    bashing, lethal = bashing - from_bashing, lethal - from_lethal
    aggravated += fits + from_bashing + from_lethal
    free -= fits

    lethal_fits = min(free, hit.lethal)
    bashing_fits = min(free - lethal_fits, hit.bashing)
    bashing, lethal = bashing + bashing_fits, lethal + lethal_fits
    overflow = hit.lethal - lethal_fits + hit.bashing - bashing_fits

    to_lethal = min(bashing, overflow)
    to_aggravated = min(lethal + to_lethal, overflow - to_lethal)
    return Wounds(bashing - to_lethal, lethal + to_lethal - to_aggravated, aggravated + to_aggravated)


def fitted(track: Wounds, boxes: int) -> Wounds:
    """When Health shrinks, damage that no longer fits overflows (S7)."""
    return track if track.total <= boxes else marked(Wounds(), track, boxes)


def cleared(track: Wounds, healed: Wounds) -> Wounds:
    return Wounds(
        max(0, track.bashing - healed.bashing),
        max(0, track.lethal - healed.lethal),
        max(0, track.aggravated - healed.aggravated),
    )


def damage_of(harm: Harm, amount: int) -> Damage:
    return Damage(
        amount if harm == "bashing" else 0,
        amount if harm == "lethal" else 0,
        amount if harm == "aggravated" else 0,
    )


def resized(damage: Damage, amount: int, harm: Harm | None) -> Damage:
    """A GM's edit of a hit. Without a `harm`, the worst kinds are kept and the mildest takes the change."""
    if damage.amount is not None:
        return Damage(amount=amount, scale=damage.scale)
    wounds = damage.wounds
    if harm or not wounds.total:
        return damage_of(harm or "lethal", amount)
    aggravated = min(amount, wounds.aggravated) if wounds.lethal or wounds.bashing else amount
    lethal = min(amount - aggravated, wounds.lethal) if wounds.bashing else amount - aggravated
    return Damage(amount - aggravated - lethal, lethal, aggravated)
