"""The small pieces of which every stat block is made: clean text, numbers, brackets and lists."""

import re

from bot import limits
from bot.refusal import Refusal
from bot.text import normalized_pieces

NUMBER = r"\d{1,3}(?:,\d{3})+(?![\dd])|\d+"
DICE = r"\d*d\d+(?: ?[+-] ?\d+(?:d\d+)?)*"
FEET = r" ?(?:ft\b\.?|feet|foot|')"

_LOOKALIKES = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("\ufeff\u200b\u2060\u00ad†‡", ""),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
    **dict.fromkeys("×✕\uf0b4", "x"),  # the last is what the Symbol font leaves in a copy
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), ""),  # the lines of a drawn box
    **dict.fromkeys("│┃║", "|"),
    "⁄": "/",
    "İ": "I",  # the one letter that grows longer in lower case
}
_LOOKALIKE = re.compile(f"[{''.join(_LOOKALIKES)}]")
_BOLD_LABEL = re.compile(r"\*\*(?:AC|hp|Init|Armor Class)\b", re.IGNORECASE)
_DECORATION = re.compile(r"^(?:```\w*|>{1,3} |#{1,6} |[-=_|: ]{5,}$)|```$|\x1b\[[\d;]*m", re.MULTILINE)
_BULLET = re.compile(r"\n[ \t]*(?:\. \. |[•·▪◦‣●○■►]|[*-](?= +(?:\+?\d+ )?[A-Za-z]| +\(\+\d))[ \t]*")
_DOKUWIKI_BREAK = re.compile(r" ?\\\\(?: |$)", re.MULTILINE)
_TABLE_ROW = re.compile(r"^\|.*", re.MULTILINE)
# Copying from a web page can drop the space or line break before a bold label.
_GLUED_LABEL = re.compile(
    r"(?=[A-Z])(?<=[a-z\d).-])(?=CR \d|XP \d|Init [+-]|Defense|DEFENSE|Offense|OFFENSE|Statistics|STATISTICS|AC[ :]"
    r"|Fort [+-]|DR \d|Speed[ :]|Melee|Ranged|Space[ /]|Special [AQ]|Str [\d-]|Base At|Feats|Skills|Languages|SQ "
    r"|Immune|Tactics|Other Gear|Combat Gear|Ecology|Treasure|Defensive|Weakness|Hit Dice|Initiative:|Armor Class"
    r"|Attack:|Full Attack|Saves:|Abilities:|Environment|Organization|Base Stat"
    r"|[LNC][GNE]? (?:Fine|Diminutive|Tiny|Small|Medium|Large|Huge|Gargantuan|Colossal))"
)
_GLUED_VALUE = re.compile(r"[\d)](?=hp \d)|DEFENSE(?=AC)|OFFENSE(?=Sp)|STATISTICS(?=Str)|Attacks(?=[a-z])|SQ(?=[a-z])")
_GLUED_WORD = re.compile(
    r"(?=[FBLNC])\b(?:Feats(?=[A-Z][a-z])|Base(?=At)|[LNC][GNE]?(?=Fine|Dimin|Tiny|Small|Medium|Large|Huge|Garg|Colos))"
)
_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[:,])(?<=[\w)] )")
_HYPHENATED = re.compile(
    r"-(?<=[a-z]-)(?<!flat-)(?<!two-)(?<!one-)(?<!half-)(?<!low-)(?<!mind-)(?<!\ball-)(?<!non-)(?<!will-)(?<!day-)"
    r"\n(?!bane|like)(?=[a-z])"
)
_INTEGER = re.compile(rf"[\s:=]*([+-]?) ?({NUMBER})(?!\d|d\d|\.\d)")
_WRAPPED_AT_A_SIGN = re.compile(r"(?<=[\w)][-/])(?<!\d/-) *\n\s*|(?<=\s[+-])\n(?=\d)")
_ENDS_AT_A_SIGN = re.compile(r"[-/+] *\n")
_BRACKET = re.compile(r"[()\[\]]")


def cleaned(text: str) -> str:
    """The text with plain dashes and line ends and no Markdown. Its lower-case form has the same length."""
    text = _written_out(text.replace("\r\n", "\n").replace("½", " 1/2"))
    text = "".join(_LOOKALIKE.sub(lambda found: _LOOKALIKES[found[0]], piece) for piece in pieces(text))
    if _BOLD_LABEL.search(text):
        text = text.replace("*", "")
    text = _HYPHENATED.sub("", "".join(_DECORATION.sub("", piece) for piece in pieces(text)))
    return _TABLE_ROW.sub(lambda row: row[0][1:].lstrip(" ").replace("|", "\t"), text)


def _written_out(text: str) -> str:
    """One ligature can stand for 18 letters."""
    if text.isascii():
        return text
    written, room = [], max(len(text), limits.UPLOAD_BYTES)
    for piece in normalized_pieces(text):
        if (room := room - len(piece)) < 0:
            raise Refusal(f"With its ligatures written out, the text is over {limits.UPLOAD_BYTES >> 20} MB.")
        written.append(piece)
    return "".join(written)


def without_bullets(text: str) -> str:
    """One item of a list on each line, with no mark before it."""
    parts = (_BULLET.sub("\n", f"\n{piece}")[1:] for piece in pieces(text))
    return "".join(_DOKUWIKI_BREAK.sub("\n", piece) if "\\\\" in piece else piece for piece in parts)


def unglued(text: str) -> str:
    parts = (_GLUED_LABEL.sub(" ", _SPACE_BEFORE_PUNCTUATION.sub("", piece)) for piece in pieces(text))
    return "".join(_GLUED_WORD.sub(r"\g<0> ", _GLUED_VALUE.sub(r"\g<0> ", piece)) for piece in parts)


def pieces(text: str) -> list[str]:
    """Runs of whole lines, or else of words. No other thread runs during a substitution, so each has to be short."""
    return re.findall(r"(?s).{1,20000}(?:[^\n]{0,40000}(?:\n|\Z)|\S{0,100})", text)


def flat(text: str) -> str:
    """One line, mended where it was wrapped after a dash or a slash."""
    is_wrapped = "\n" in text.rstrip() and _ENDS_AT_A_SIGN.search(text)
    return " ".join((_WRAPPED_AT_A_SIGN.sub("", text) if is_wrapped else text).split())


def integer(text: str) -> int | None:
    """The number with which the text begins."""
    found = _INTEGER.match(text)
    return int(found[1] + found[2].replace(",", "")) if found else None


def masked(text: str) -> str:
    """The text with the inside of its outermost brackets blanked out, so that a search passes over them."""
    if "(" not in text and "[" not in text:
        return text
    parts, depth, position = [], 0, 0
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            if not depth:
                parts.append(text[position : bracket.start()])
                position = bracket.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                parts.append(f"({'_' * (bracket.start() - position - 1)})")
                position = bracket.end()
    parts.append("(".ljust(len(text) - position, "_") if depth else text[position:])
    return "".join(parts)


def without_brackets(text: str) -> str:
    return re.sub(r" ?\(_*\)?", "", masked(text)) if "(" in text or "[" in text else text


def entries(text: str, separator: str = "[,;]") -> list[str]:
    """The items of a list. A separator inside brackets does not count."""
    if "(" not in text and "[" not in text:
        return [item for part in re.split(separator, text) if (item := part.strip())]
    cuts = [0, *(edge for found in re.finditer(separator, masked(text)) for edge in found.span()), len(text)]
    items = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [item for item in items if item]


def is_blank(text: str) -> bool:
    """Whether this is how a book says that there is nothing."""
    return text.lower().strip(" .,;:-*") in ("", "none", "n/a")
