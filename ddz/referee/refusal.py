"""Why something is not allowed."""


class Refusal(Exception):  # noqa: N818 - a refusal is an ordinary answer, and reads best by this name
    """`code` is for programs. `reason` is an English template that the window translates, as it does the `details`."""

    def __init__(self, code: str, reason: str, /, **details: str) -> None:
        super().__init__(code, reason)
        self.code, self.reason, self.details = code, reason, details

    def __str__(self) -> str:
        return self.reason.format(**self.details)
