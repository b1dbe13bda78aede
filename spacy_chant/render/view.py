"""The plain view of a marked Doc. Importing this loads no model code."""

from spacy.tokens import Doc, Span

from .schema import Style, View


def view_of(source: Doc | Span, style: Style = "chant") -> View:
    from .building import views_of

    return views_of([source], style)[0]
