"""Turns Markdown, BBCode, wiki markup and HTML into plain lines, with a tab between the cells of a table.

Each markup is brought to HTML, and that to text. A library is imported only when its markup is seen.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bot.refusal import Refusal

if TYPE_CHECKING:
    from mwparserfromhell.wikicode import Wikicode

LONGEST_MARKUP = 2 << 20
_MOST_TAGS = 200_000

_BLOCKS = (
    "p", "div", "li", "ul", "ol", "dl", "dt", "hr", "pre", "blockquote", "section", "article", "header", "details",
    "summary", "center", "caption", "table", "h1", "h2", "h3", "h4", "h5", "h6",
)  # fmt: skip
_UNSEEN = ("script", "style", "title", "nav", "footer", "noscript", "select", "button", "svg", "s", "del", "strike")
_BB_TAGS = {
    **dict.fromkeys(("b", "i", "u", "url", "color", "size", "font", "sup", "sub", "roll", "dice", "ooc"), "span"),
    **dict.fromkeys(("spoiler", "sblock", "quote", "code", "center", "left", "right", "indent", "fieldset"), "div"),
    **{name: name for name in ("table", "tr", "td", "th", "s", "hr", "br", "h1", "h2", "h3")},
    "list": "ul",
    "*": "br",
    "img": "s",
    "bigger": "span",
    "smaller": "span",
}
_HTML = re.compile(
    rf"(?i)</?(?:{'|'.join(_BLOCKS)}|html|a|b|i|u|s|br|em|strong|span|font|sup|td)(?:\s[^<>]*)?/?>|&#?\w{{2,6}};"
)
_HTML_LAYOUT = re.compile(r"(?is)\s*<(?=.*?<(?:br|p|div|tr)\b)")
_BBCODE = re.compile(rf"(?i)\[/(?:{'|'.join(map(re.escape, _BB_TAGS))})\]")
_WIKI = re.compile(r"'''|\[\[[^\[\]\n]+\]\]|\{\{\w|\{\||\n==+[^=\n]+==")
_MARKDOWN = re.compile(
    r"\*\*\w|\]\(|~~\w|\\[-+*\[(]|`(?<!``)\w[^`\n]*`|_(?<![^\W_]_)[^\W_][^_\n]*_|\*(?<!\S\*)\w[^*\n]*\w\*"
)
_BLOCK, _CELL, _ROW = "\x01", "\x02", "\x03"


def has_wiki_markup(text: str) -> bool:
    return bool(_WIKI.search(text))


def without_markup(text: str) -> str:
    is_page = bool(_HTML_LAYOUT.match(text))
    steps = [(_BBCODE, _from_bbcode), (_WIKI, _from_wiki), (_MARKDOWN, _from_markdown)]
    is_marked = any(pattern.search(text) for pattern, _ in steps)
    if not is_marked and not (("<" in text or "&" in text) and _HTML.search(text)):
        return text
    if len(text) > LONGEST_MARKUP and not is_page:
        return text  # a whole bestiary; bold labels and table rules are dropped later all the same
    try:
        for pattern, step in steps:
            text = step(text) if not is_page and pattern.search(text) else text
    except RecursionError:
        raise Refusal("Its markup is nested too deeply to read. Paste the stat block as plain text.") from None
    return html_text(text, keep_lines=not is_page)


def html_text(html: str | bytes, *, keep_lines: bool = False) -> str:
    """What a browser would show. Bytes are read in the encoding that the page declares."""
    from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
    from bs4.element import PageElement, PreformattedString

    advice = "Copy the stat block from the page and paste that."
    if len(html) > LONGEST_MARKUP:
        raise Refusal(f"This web page is over {LONGEST_MARKUP >> 20} MB. {advice}")
    if (html.count(b"<") if isinstance(html, bytes) else html.count("<")) > _MOST_TAGS:
        raise Refusal(f"This web page has over {_MOST_TAGS:,} tags. {advice}")
    try:
        soup = BeautifulSoup(html, "html.parser")
    except ParserRejectedMarkup:
        raise Refusal(f"This web page is damaged. {advice}") from None
    pieces: list[str] = []
    waiting: list[tuple[PageElement | str, bool]] = [(soup, keep_lines)]
    while waiting:
        node, verbatim = waiting.pop()
        if isinstance(node, Tag) and node.name not in _UNSEEN:
            edge = _ROW if node.name == "tr" else _BLOCK if node.name in _BLOCKS else ""
            value = f" {node.get('value', '')} " if node.name == "input" and node.get("type") != "hidden" else ""
            pieces.append({"br": "\n", "td": _CELL, "th": _CELL, "dd": " "}.get(node.name, edge + value))
            waiting.append((edge, True))
            waiting += [(each, verbatim or node.name == "pre") for each in reversed(node.contents)]
        elif isinstance(node, str) and not isinstance(node, PreformattedString):
            pieces.append(node if verbatim else re.sub(r"\s+", " ", node))
    return re.sub(r"[\s\x01-\x03]+", _gap, "".join(pieces))


def _gap(found: re.Match[str]) -> str:
    """One run of white space and edges. A row's first cell has no tab before it."""
    gap = found[0]
    if _ROW in gap:
        return "\n" + "\t" * (gap.rpartition(_ROW)[2].count(_CELL) - 1)
    return "\t" * gap.count(_CELL) or ("\n" if _BLOCK in gap else gap)


def _from_markdown(text: str) -> str:
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code").render(text)
    # `**AC:**18` is bold in Discord, though not in CommonMark. `dice:` is Obsidian's roller.
    return re.sub(r"\*\*|(?<=<code>)dice: ?", "", html).replace("<br />\n", "\n")


def _from_bbcode(text: str) -> str:
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    for name in _BB_TAGS:
        parser.add_simple_formatter(name, "")
    pieces = []
    for kind, name, options, source in parser.tokenize(text):
        if kind == parser.TOKEN_TAG_START:
            title = options.get(name, "") if name in ("spoiler", "sblock", "fieldset") else ""
            pieces.append(f"<{_BB_TAGS[name]}>" + (f"{title}\n" if title else ""))
        else:
            pieces.append(f"</{_BB_TAGS[name]}>" if kind == parser.TOKEN_TAG_END else source)
    return "".join(pieces)


def _from_wiki(text: str) -> str:
    import mwparserfromhell

    return "".join(_wiki_pieces(mwparserfromhell.parse(text.replace("\n|+", "\n|"))))


def _wiki_pieces(code: "Wikicode") -> Iterator[str]:
    from mwparserfromhell import nodes

    for node in code.nodes:
        if isinstance(node, nodes.Wikilink):
            if not re.match(r"(?i)(?:category|file|image):", str(node.title)):
                yield from _wiki_pieces(node.text or node.title)
        elif isinstance(node, nodes.Heading) or (isinstance(node, nodes.ExternalLink) and node.title):
            yield "".join(_wiki_pieces(node.title or code)).strip()
        elif isinstance(node, nodes.Template):
            for parameter in node.params:
                value = "".join(_wiki_pieces(parameter.value)).strip()
                if parameter.showkey and value:
                    yield f"\n{str(parameter.name).strip().replace('_', ' ').title()}: {value}"
                elif parameter is node.params[-1]:
                    yield value
        elif isinstance(node, nodes.Tag) and node.wiki_markup in (";", ":"):
            yield " "
        elif isinstance(node, nodes.Tag) and node.wiki_markup not in ("#", "*"):  # these may be Markdown's
            yield f"<{node.tag}>" + "<tr></tr>" * (node.tag == "table")  # its first row needs no mark of its own
            yield from _wiki_pieces(node.contents)
            yield f"</{node.tag}>"
        else:
            yield str(node)
