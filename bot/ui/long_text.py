"""Discord limits what can be typed in characters, but one character can stand for 18 once text is compared."""

from bot import limits
from bot.text import normalized

TOO_LONG = f"That is too long: at most {limits.OPTION_LENGTH:,} characters, with every ligature written out."


def has_too_long_a_value(data: object) -> bool:
    """In a command's options or a form's fields, however deep."""
    if isinstance(data, list):
        return any(map(has_too_long_a_value, data))
    if not isinstance(data, dict):
        return False
    if isinstance(value := data.get("value"), str):
        return len(normalized(value)) > limits.OPTION_LENGTH
    return any(has_too_long_a_value(data.get(key)) for key in ("options", "components", "component"))
