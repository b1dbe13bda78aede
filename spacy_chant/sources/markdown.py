"""Markdown, as its page shows it."""

import re
from collections.abc import Iterator
from functools import cache
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from .blocks import Paragraph, Source, table, typed_out

_BLANK = "\ue000"  # stands for an underscore of a blank, which Markdown would take for emphasis
_UNSHOWN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|rt|del|s|strike)\b.*?(?:</\1>|\Z)")
_LINE_TAG = re.compile(r"(?i)<(?:br|/p|/div|/li|/tr|/h\d)\b[^<>]*>\n?")
_TAG = re.compile(
    r"(?i)</?(?:a|b|i|u|p|em|strong|span|div|font|center|mark|small|big|sub|sup|ruby|img|hr|h\d|[ou]l|li|table|t[rdh]"
    r"|thead|tbody|details|summary|blockquote|ins|code|kbd)\b[^<>]*>"
)


@cache
def _parser() -> MarkdownIt:
    # Indented verse is text here, not code.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    return parser.use(front_matter_plugin).use(footnote_plugin).use(tasklists_plugin)


def read_markdown(text: str) -> Source:
    # A line of underscores alone is a rule. Beside other signs they are a blank.
    kept = re.sub(r"(?<![^\W_])(?:\\?_){3,}(?![^\W_])|(?<=[\"'(])__(?=[\"')])", _protected, text)
    blocks = list(_blocks(SyntaxTreeNode(_parser().parse(kept))))
    return typed_out(each._replace(text=each.text.replace(_BLANK, "_")) for each in blocks)


def _protected(blank: re.Match[str]) -> str:
    is_rule = (
        blank.string[blank.start() - 1 : blank.start()] in "\n" and blank.string[blank.end() :][:1] in "\r\n"
    )
    return blank[0] if is_rule else _BLANK * blank[0].count("_")


def _blocks(parent: SyntaxTreeNode) -> Iterator[Paragraph]:
    for index, node in enumerate(parent.children):
        if node.type in ("heading", "paragraph"):
            parts = [part for part in node.children[0].children if part.type != "text" or part.content]
            is_bold_top = parent.is_root and index == 0 and [part.type for part in parts] == ["strong"]
            text = _shown(node)
            yield Paragraph(text, node.type == "heading" or (is_bold_top and "\n" not in text), True)
        elif node.type in ("bullet_list", "ordered_list"):
            yield Paragraph("\n".join(_items(node)), stands_apart=True)
        elif node.type == "table":
            rows = [
                [_shown(cell) for cell in row.children] for part in node.children for row in part.children
            ]
            yield from table(rows, _is_header(rows))
        elif node.type == "html_block":
            yield Paragraph(
                unescape(_without_tags(node.content)).strip(), bool(re.match(r"<h\d", node.content)), True
            )
        elif node.type == "fence":
            yield Paragraph(node.content, stands_apart=True)
        elif node.type == "hr":
            yield Paragraph("")
        elif node.type != "footnote_block":
            yield from _blocks(node)


def _items(listing: SyntaxTreeNode) -> Iterator[str]:
    for number, item in enumerate(listing.children, int(listing.attrs.get("start", 1))):
        marker = f"{number}{item.markup}" if listing.type == "ordered_list" else "-"
        yield f"{marker} " + "\n".join(block.text.strip() for block in _blocks(item))


def _is_header(rows: list[list[str]]) -> bool:
    """Markdown makes every table have one, so its first row may be speech like the others."""
    head, firsts = [cell for cell in rows[0] if cell], {row[0] for row in rows[1:]}
    are_names = all(cell[0].isupper() and cell[-1].isalnum() for cell in head)
    return bool(head) and are_names and rows[0][0] not in firsts


def _shown(node: SyntaxTreeNode) -> str:
    return re.sub(r"(?<=\S)  +", " ", _without_tags(_inline(node)).replace("\ue001", "<")).strip()


def _inline(node: SyntaxTreeNode) -> str:
    if node.type in ("s", "image", "footnote_ref"):
        return ""
    if node.type.endswith("break"):
        return "\n"
    if node.type == "html_inline":
        return "" if node.content.startswith("<input") else node.content
    return (
        "".join(map(_inline, node.children))
        if node.children or not node.token
        else node.content.replace("<", "\ue001")
    )


def _without_tags(markup: str) -> str:
    """Anything else in angle brackets, such as <your name>, is the writer's text."""
    return _TAG.sub("", _LINE_TAG.sub("\n", _UNSHOWN.sub("", markup)))
