from enum import StrEnum

from engine.core.acts import Act
from engine.core.feature import Action, Answer, Who
from engine.core.forms import ActionForm, IdField, Text, Word, team_field
from engine.matters.services import close_matter
from engine.models import Matter, Team
from engine.refusals import Invalid
from finance import services
from finance.forms import Money
from finance.selectors import cash_of
from finance.wording import money


class AuditVerdict(StrEnum):
    ALLOW = "allow"
    DISMISS = "dismiss"
    FINE = "fine"


class AdjustForm(ActionForm):
    team = team_field()
    amount = Money()
    reason = Text(help_text="The team can read this.")


class TransferForm(ActionForm):
    to = team_field()
    amount = Money(1)
    note = Text(required=False)


class AuditForm(ActionForm):
    matter = IdField(Matter, "matter")
    verdict = Word(AuditVerdict)
    fine = Money(1, required=False)


def adjust(act: Act, *, team: Team, amount: int, reason: str) -> Answer:
    services.adjust(act, team, amount, reason)
    cash = cash_of(act.state, team)
    return {"message": f"{team.at_start} now has {money(cash)}.", "cash": cash}


def transfer(act: Act, *, to: Team, amount: int, note: str) -> Answer:
    if to == act.team:
        raise Invalid.field("to", "Choose another power than your own.")
    services.require_funds(act.state, act.team, amount)
    services.hand_over(act, act.team, to, amount, note)
    return {"message": f"Paid {money(amount)} to {to.in_words}.", "cash": cash_of(act.state, act.team)}


def audit(act: Act, *, matter: Matter, verdict: AuditVerdict, fine: int | None) -> None:
    if matter.kind != services.DIFFERENCE or matter.team is None:
        raise Invalid.field("matter", "That is not a difference in a proforma.")
    if verdict is AuditVerdict.FINE and not fine:
        raise Invalid.field("fine", "Say how large the fine is.")
    amount, answer = {
        AuditVerdict.ALLOW: (matter.details["difference"], "Your amended proforma is allowed."),
        AuditVerdict.DISMISS: (0, "Your amendment to the proforma is dismissed."),
        AuditVerdict.FINE: (-(fine or 0), f"You are fined {money(fine or 0)} for errors in your proforma."),
    }[verdict]
    close_matter(act, matter, answer)
    if amount:
        services.adjust(act, matter.team, amount, answer)


FINANCE_ACTIONS = (
    Action("finance.adjust", "Add to or take from a team's cash", Who.CONTROL, AdjustForm, adjust),
    Action("finance.transfer", "Pay another power", Who.TEAM, TransferForm, transfer),
    Action("finance.audit", "Rule on a difference in a proforma", Who.CONTROL, AuditForm, audit),
)
