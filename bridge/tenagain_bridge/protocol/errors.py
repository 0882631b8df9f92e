"""The error codes that the bridge adds to the rules' `invalid`, `refused` and `not_found`."""

from tenagain_rules.errors import Problem


class Unauthorized(Problem):
    code = "unauthorized"


class Forbidden(Problem):
    code = "forbidden"


class RateLimited(Problem):
    code = "rate_limited"


class Unavailable(Problem):
    """Storage failed and the outcome is unknown: the client sends the same id again."""

    code = "unavailable"
