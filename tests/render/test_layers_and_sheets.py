import io
import json
import re

import docx
import pytest
from lxml import html

from spacy_chant import ChantError, export

MARKED = "Do you want an ^↗apple / or a ba^^↘nana?"
ALL = {"pitch": True, "ipa": True, "links": True}


def page(doc, style="reading", **options):
    return html.fromstring(export(doc, "html", style, options))


def test_arrows_are_shown_by_default_and_the_other_layers_on_request(marked):
    plain, layered = (
        page(marked(MARKED)).find_class("prose")[0],
        page(marked(MARKED), **ALL).find_class("prose")[0],
    )
    assert [each.get("data-arrow") for each in plain.find_class("tone")] == ["↗", "↘"]
    assert not plain.xpath(".//svg | .//*[@data-ipa]") and not plain.find_class("link")
    assert " ".join(layered.xpath(".//@data-ipa")) == "də jə wɑnt ən ˈæpəl ər ə bəˈnænə"
    assert len(layered.find_class("link")) == 3
    assert layered.text_content().strip() == "Do you want an apple or a banana?"


def test_the_pitch_line_is_unbroken_and_follows_the_tones(marked):
    stretches = [
        [-float(point.split(",")[1]) for point in each.split()]
        for each in page(marked(MARKED), pitch=True).xpath("//@points")
    ]
    assert [one[-1] == other[0] for one, other in zip(stretches, stretches[1:])].count(
        False
    ) == 1  # at the slash
    assert stretches[5][-1] - stretches[4][0] > 5 and stretches[-1][-1] - max(stretches[-2]) < -5


@pytest.mark.parametrize("style", ["chant", "reading"])
@pytest.mark.parametrize("name", ["text", "svg", "docx", "csv", "json"])
def test_every_format_has_the_tones_and_sounds(nlp, name, style):
    written = export(nlp("Is it an apple?"), name, style, {**ALL, "tones": True})
    if name == "docx":
        written = "".join(docx.Document(io.BytesIO(written)).element.xpath("//w:t/text()"))
    assert "ˈæpəl" in written
    assert "↗" in written or "rise" in written or (name, style) == ("csv", "chant")


def test_a_word_stays_whole_unless_asked(marked):
    doc = marked("Oc*tober, No*vember")
    assert "October," in export(doc, "text") and "Oc-" in export(doc, "text", options={"whole_words": False})


def test_a_childrens_sheet_has_a_circle_for_each_syllable_and_a_key(marked):
    pupils, key = page(marked("*Ap*ples and ba*nanas"), "chant", layout="circles", language="ja").find_class(
        "sheet"
    )
    assert [each.text for each in pupils.find_class("circle")] == ["Ap", "ples", "and", "ba", "na", "nas"]
    assert not pupils.find_class("filled") and "いろを ぬろう" in pupils.text_content()
    assert [each.text for each in key.find_class("filled")] == ["Ap", "ples", "na"]


def test_words_are_sorted_by_their_stress(nlp):
    pupils, key = export(
        nlp("A tiger, a giraffe, a monkey and a banana."), "text", options={"layout": "sort"}
    ).split("Answer key")
    assert re.sub(r"\s+", " ", key).strip() == "● • tiger, monkey • ● giraffe • ● • banana"
    assert re.search(r"banana / giraffe / monkey / tiger", pupils)
    with pytest.raises(ChantError, match="two different stress patterns"):
        export(nlp("A cat and a dog."), "text", options={"layout": "sort"})
    with pytest.raises(ChantError, match="^To sort"):
        export(json.loads(export(nlp("A cat."), "json")), "text", options={"layout": "sort"})


@pytest.mark.parametrize(("layout", "answer"), [("pauses", "slash"), ("arrows", "tone")])
def test_an_exercise_hides_only_its_answers(marked, layout, answer):
    pupils, key = page(marked(MARKED), layout=layout).find_class("sheet")
    assert (len(pupils.find_class(answer)), len(key.find_class(answer))) == (0, 2)
    assert pupils.text_content().count("↘↗") == 2 * (layout == "arrows")
    with pytest.raises(ChantError, match="reading style"):
        export(marked("*Go"), options={"layout": layout})


@pytest.mark.parametrize(
    "count, layout, pages", [(5, "projector", 1), (16, "worksheet", 2), (19, "plain", 1), (8, "circles", 2)]
)
def test_no_page_is_printed_for_only_a_legend_or_a_line(marked, chromium, count, layout, pages):
    tab, line = chromium.new_page(), "*Up the *hill and *down we *go.\n"
    tab.set_content(export(marked(f"The Hill\n\n{line * count}"), options={"layout": layout}))
    assert len(re.findall(rb"/Type\s*/Page\b", tab.pdf(prefer_css_page_size=True))) == pages
