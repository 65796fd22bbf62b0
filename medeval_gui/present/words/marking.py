"""The mark for a message that is translated where it is used, not where it is written."""


def later(message: str) -> str:
    return message
