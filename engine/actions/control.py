"""Between the teams and Control's desk: questions, answers and new cards."""

from engine.acts import Act
from engine.audience import CONTROL, only
from engine.forms import ActionForm, Flag, IdField, Text
from engine.gametype import Action, Answer, Who
from engine.models import Matter, Seat
from engine.refusals import Invalid
from engine.selectors.matters import QUESTION
from engine.services import matters, seats


class QuestionForm(ActionForm):
    question = Text(2000)


class AnswerForm(ActionForm):
    matter = IdField(Matter, "matter")
    answer = Text(2000, required=False)
    keep = Flag(help_text="Keep the answer in the book of rulings.")


class SeatForm(ActionForm):
    seat = Text(50)


def ask(act: Act, *, question: str) -> Answer:
    matters.open_matter(act, QUESTION, question, team=act.team)
    act.record(f"{act.team.does('asks')} Control: {question}", only(act.team))
    return {"message": "Your question is on Control's desk."}


def answer(act: Act, *, matter: Matter, answer: str, keep: bool) -> None:
    matters.close_matter(act, matter, answer)
    if keep:
        matters.keep_as_ruling(act, matter)


def replace_card(act: Act, *, seat: str) -> Answer:
    if not (found := act.state.query(Seat).filter(slug=seat).first()):
        raise Invalid.field("seat", "There is no such seat in this game.")
    seats.issue_card(found)
    act.record(f"Control replaces the card of {found.name}.", CONTROL)
    return {"message": f"The new code for {found.name} is {found.spaced_code}."}


ACTIONS = (
    Action("control.ask", "Ask Control", Who.TEAM, QuestionForm, ask),
    Action("control.answer", "Answer or dismiss a matter on the desk", Who.CONTROL, AnswerForm, answer),
    Action("seats.replace", "Replace a seat's card, ending the old one", Who.CONTROL, SeatForm, replace_card),
)
