"""What the teams and Control can do in Send Another Gunboat, beyond what every game has."""

from games.gunboat.actions import budget, colonies

ORDERS = (*budget.ORDERS, *colonies.ORDERS)
ACTIONS = (*budget.ACTIONS, *colonies.ACTIONS)
