"""Which seat has which pages, and the panels that they are made of."""

from engine.audience import Role
from engine.gametype import CONTROL_ONLY, EVERY_ROLE, TEAMS_ONLY, Page, Panel
from engine.views.screens import CARDS_PAGE, ENGINE_FRAGMENTS, JOURNAL_PAGE, NEWS_PAGE
from games.gunboat.views import charts, desk, offers, table
from mapboard.views import MOVE_FORCE_CARD

PANELS = (
    Panel("overlay", "mapboard/panels/data.html", charts.map_overlay, public=True),
    Panel("claims", "gunboat/panels/claims.html", charts.claims, public=True),
    Panel("balance", "gunboat/panels/balance.html", charts.balance, public=True),
    Panel("standing", "gunboat/panels/standing.html", charts.standing, public=True),
    Panel("statement", "finance/panels/statement.html", charts.statement, public=True, has_subject=True),
    Panel("area", "gunboat/panels/area.html", offers.area_facts, has_subject=True),
    Panel("purse", "gunboat/panels/purse.html", table.purse, TEAMS_ONLY),
    Panel("agenda", "gunboat/panels/agenda.html", table.agenda, TEAMS_ONLY),
    Panel("sheet", "gunboat/panels/sheet.html", table.sheet, TEAMS_ONLY),
    Panel("interests", "gunboat/panels/interests.html", table.interests, TEAMS_ONLY),
    Panel("proforma", "finance/panels/proforma.html", table.proforma, TEAMS_ONLY),
    Panel("ledger", "finance/panels/ledger.html", table.own_ledger, TEAMS_ONLY),
    Panel("forces", "gunboat/panels/forces.html", table.forces, TEAMS_ONLY),
    Panel("cabinet", "teams/panels/cabinet.html", table.cabinet, TEAMS_ONLY),
    Panel("readiness", "gunboat/panels/readiness.html", desk.readiness, CONTROL_ONLY),
    Panel("queue", "gunboat/panels/queue.html", desk.queue, CONTROL_ONLY),
    Panel("team-file", "gunboat/panels/team_file.html", desk.team_file, CONTROL_ONLY, has_subject=True),
)

PAGES = (
    Page("", "gunboat/desk.html", CONTROL_ONLY, "Desk"),
    Page("", "gunboat/table.html", TEAMS_ONLY, "Orders"),
    Page("", "gunboat/hall.html", frozenset([Role.HALL]), "Display", charts.map_page),
    Page("map", "gunboat/map.html", CONTROL_ONLY, "Master map", charts.map_page),
    Page("map", "gunboat/map.html", EVERY_ROLE - CONTROL_ONLY, "Map", charts.map_page),
    Page("treasury", "gunboat/treasury.html", TEAMS_ONLY, "Treasury", table.other_powers),
    Page("forces", "gunboat/forces.html", TEAMS_ONLY, "Forces"),
    Page("foreign-office", "gunboat/foreign_office.html", TEAMS_ONLY, "Foreign Office", table.other_powers),
    Page("cabinet", "gunboat/cabinet.html", TEAMS_ONLY, "Cabinet"),
    NEWS_PAGE,
    Page("charts", "gunboat/charts.html", EVERY_ROLE, "Charts"),
    JOURNAL_PAGE,
    CARDS_PAGE,
    Page("area", "gunboat/area_card.html", EVERY_ROLE, context=offers.area_card),
    Page("odds", "gunboat/offer_terms.html", TEAMS_ONLY, context=offers.possession_odds),
    Page("buy", "gunboat/purchase_card.html", TEAMS_ONLY, context=offers.purchase_card),
    Page("add-team", "gunboat/traveller_card.html", CONTROL_ONLY, context=desk.traveller_form),
    MOVE_FORCE_CARD,
    *ENGINE_FRAGMENTS,
)
