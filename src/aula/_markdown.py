"""Markdown as a notebook reads it, with tables and formulas, except that prices stay text."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin

_FORMULA = re.compile(r"\$((?:\\.|[^$\\])+)\$", re.DOTALL)
_OPERATOR = re.compile(r"[\\^_=+*/<>{}]")
_PRICE_AND_WORD = re.compile(r"\d.*?\s([^\W\d]{2,}|[aeouy])[.,;:]?\s", re.DOTALL)
_COMMAND = re.compile(r"\\(text|math|operatorname|begin|end)\w*\s*\{[^}]*\}|\\[A-Za-z]+")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{3,}[.,;:]?(?!\S)")

_InlineRule = Callable[[StateInline, bool], bool]


def jupyter_markdown() -> MarkdownIt:
    """What a cell may output: no MyST, since a row of its data may well start with «%»."""
    parser = MarkdownIt("commonmark", {"html": False})
    parser.enable(["table", "strikethrough"])
    parser.use(dollarmath_plugin, double_inline=True)
    rules = parser.inline.ruler
    formula = rules.getRules("")[rules.get_active_rules().index("math_inline")]
    rules.at("math_inline", _unless_prices(formula))
    return parser


def _unless_prices(formula: _InlineRule) -> _InlineRule:
    def rule(state: StateInline, silent: bool) -> bool:
        found = _FORMULA.match(state.src, state.pos)
        return not (found and _are_prices(found)) and formula(state, silent)

    return rule


def _are_prices(dollars: re.Match[str]) -> bool:
    """Whether two dollar signs are money, as in «$10 el menú y 3$» or «3 $ la hora, 5 $ el día»."""
    text, between = dollars.string, dollars[1]
    before, after = text[max(dollars.start() - 2, 0) : dollars.start()], text[dollars.end() :][:1]
    has_words = bool(_WORD.search(_COMMAND.sub("", between)))
    if before[-1:].isdigit() or after.isdigit():
        return has_words or not re.search(r"[\\^_]", between)
    has_operator = _OPERATOR.search(between)
    if between == between.strip():
        ends_in_a_price = between[-1].isdigit() or between.endswith("US")
        return not has_operator and ends_in_a_price and bool(_PRICE_AND_WORD.match(between))
    if before.strip().isdigit() or has_words:
        return True
    return not (has_operator or re.fullmatch(r"\s*[^\W\d].{0,9}?\s*", between))
