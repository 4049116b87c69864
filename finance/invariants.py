from collections.abc import Iterator

from django.db.models import Sum

from engine.gametype import Invariant
from engine.state import State
from engine.wording import money
from finance.models import LedgerLine


def transfers_balance(state: State) -> Iterator[str]:
    if total := state.query(LedgerLine).filter(kind=LedgerLine.Kind.TRANSFER).aggregate(total=Sum("amount"))["total"]:
        yield f"Payments between the powers would be out by {money(total)}."


FINANCE_INVARIANTS = (Invariant((LedgerLine,), transfers_balance),)
