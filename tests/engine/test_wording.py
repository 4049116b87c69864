import pytest
from django.template import Context, Template

from engine.models import Team
from engine.wording import agreeing, length_of_time, possessive, with_article
from mapboard.models import Area
from teams.models import Office


@pytest.mark.parametrize(
    "name", ["Netherlands", "United States", "Ottoman Empire", "Kingdom of Italy", "Gold Coast", "Congo", "Philippines"]
)
def test_some_names_take_an_article(name):
    assert with_article(name) == f"the {name}"


@pytest.mark.parametrize("name", ["France", "Liberia & Ivory Coast", "Cape Verde", "Thessaly", "South Sudan", " ", ""])
def test_the_rest_stay_bare(name):
    assert with_article(name) == name


def test_an_organiser_may_write_the_article_in():
    assert (Team(name="The Hanse").in_words, Team(name="the Hanse").at_start) == ("the Hanse", "The Hanse")
    assert Area(name="The Narrows", is_sea=True).in_words == "the Narrows"


@pytest.mark.parametrize("name", ["The French", "The players", "Westmark Hawks", "Oil Rivers", "Philippines"])
def test_a_plural_name_takes_a_plural_verb(name):
    assert Team(name=name).does("has").endswith(f"{name} have")
    assert Template('{{ name|does:"is" }}').render(Context({"name": name})).endswith(f"{name} are")


@pytest.mark.parametrize("name", ["Tunis", "Caucasus", "Netherlands", "United States", "Kingdom of the Two Sicilies"])
def test_a_name_may_end_in_s_and_be_singular(name):
    assert Team(name=name).does("has").endswith(f"{name} has")


def test_each_kind_of_verb_agrees():
    verbs = ["asks", "rises", "passes", "marches", "carries", "lies", "goes", "was"]
    plurals = ["ask", "rise", "pass", "march", "carry", "lie", "go", "were"]
    assert [agreeing("the French", verb) for verb in verbs] == plurals


def test_only_a_plural_has_a_bare_apostrophe():
    names = ["the United States", "The Netherlands", "the Ottoman Empire", "Cyprus"]
    assert [possessive(name).removeprefix(name) for name in names] == ["’", "’", "’s", "’s"]


def test_templates_put_names_in_sentences_as_text():
    team, sea = Team(name="<b> Empire", colour="#000000"), Area(name="Baltic", is_sea=True)
    source = '{{ team|the|capfirst|possessive }}; {{ team.name|the }}; {{ both|names_of }}; {{ team|the_team:"The" }}'
    shown = Template(source).render(Context({"team": team, "both": [team.name, sea]}))
    assert shown.startswith("The &lt;b&gt; Empire’s; the &lt;b&gt; Empire; the &lt;b&gt; Empire and the Baltic; ")
    assert "<span>The &lt;b&gt; Empire</span>" in shown


@pytest.mark.parametrize(
    ("title", "character", "opening"),
    [("Queen", "Queen Victoria", "Queen Victoria"), ("Tsar", "Paul", "Paul, Tsar,"), ("Tsar", "", "The Tsar")],
)
def test_an_office_opens_a_sentence(title, character, opening):
    assert Office(title=title, character=character).at_start == opening


def test_a_length_of_time_names_its_units():
    assert list(map(length_of_time, (2400, 61, 7260))) == ["40 minutes", "1 minute 1 second", "2 hours 1 minute"]
