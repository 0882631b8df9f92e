"""Who may write which document."""

from tests.browser.standin.database import uuid_of
from tests.browser.standin.schema import Rejected

ASSISTANT = 3
OWNER = 3


def authorise(database, user, action, parent, kind, data):
    """`data` is the new document, the changes, or for a deletion just the `_id`."""
    if user["role"] >= ASSISTANT:
        return
    document = data if action == "create" else database.require(uuid_of(parent, kind, data["_id"]))
    if not _player_may(database, user, action, parent, kind, document, set(data) - {"_id"}):
        raise Rejected(f"User {user['name']} lacks permission to {action} {kind} [{data.get('_id')}]")


def _player_may(database, user, action, parent, kind, document, fields):
    def owns(actor):
        levels = actor["ownership"] if actor else {}
        return levels.get(user["_id"], levels.get("default", 0)) >= OWNER

    match kind, action:
        case "ChatMessage", _:
            return document["author"] == user["_id"] and (action != "update" or "author" not in fields)
        case "Setting", _:
            return document.get("user") == user["_id"]
        case "User", "update":
            return document["_id"] == user["_id"] and "role" not in fields
        case "Actor", "update":
            return owns(document) and "ownership" not in fields
        case "Item" | "ActiveEffect", _:
            return owns(database.require(parent))
        case "Token", "update":
            return owns(database.actor_of(document))
        case "Combat", "update":
            return fields <= {"round", "turn"}
        case "Combatant", "create" | "update":
            allowed = action == "create" or fields <= {"initiative", "defeated", "flags"}
            return allowed and owns(database.find(f"Actor.{document.get('actorId')}"))
    return False
