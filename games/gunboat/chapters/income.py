"""Each turn's income, and the books that it is paid into (section 4)."""

from engine.gametype import TEAMS_ONLY, Panel, Step
from finance.actions import FINANCE_ACTIONS
from finance.invariants import FINANCE_INVARIANTS
from games.gunboat.actions.treasury import ACTIONS
from games.gunboat.chapter import Chapter
from games.gunboat.services import income
from games.gunboat.views import cases, treasury

INCOME = Chapter(
    actions=(*FINANCE_ACTIONS, *ACTIONS),
    invariants=FINANCE_INVARIANTS,
    steps={"income": Step(end=(income.pay_the_rest, income.report_incomes))},
    matters=(cases.PROFORMAS,),
    panels=(
        Panel("proforma", "finance/panels/proforma.html", treasury.proforma, TEAMS_ONLY),
        Panel("ledger", "finance/panels/ledger.html", treasury.own_ledger, TEAMS_ONLY),
        Panel("statement", "finance/panels/statement.html", treasury.statement, public=True, has_subject=True),
    ),
)
