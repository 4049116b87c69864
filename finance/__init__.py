"""Money: each team's cash, its ledger, its proforma and its payments."""
