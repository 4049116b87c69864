"""Short words for what happens at the war table."""

from tests.table import Table


def units(power, **serials):
    """`units("france", army=[1, 2], cruiser=[1])` is three keys."""
    return [f"{power}-{kind}-{serial}" for kind, numbers in serials.items() for serial in numbers]


def sink(table, *powers):
    for key, force in table.hall.sees["forces"].items():
        if force["team"] in powers and key.split("-")[1] in ("warship", "cruiser"):
            table.control.do("map.remove", force=key)


class WarTable(Table):
    def declares(self, power, enemy, area, forces=(), *, cause=True):
        """A declaration with no forces needs Control's leave, which is given along with the cause."""
        if cause:
            self.control.do("causes.grant", holder=power, against=enemy, why="An insult to the flag")
        fields = {"enemy": enemy, "area": area, "forces": list(forces), "post": "head_of_state"}
        if cause and not forces:
            return self.control.do("war.declare", team=power, waiver="A war on paper", **fields)
        return self.players[power].do("war.declare", **fields)

    def fight(self, kind):
        """The one fight of this kind that is not over."""
        (fight,) = [f for f in self.hall.sees["fights"] if f["kind"] == kind and f["stage"] != "applied"]
        return fight

    def fights(self, kind, faces):
        """Control types real dice and applies the result. Returns the sheet as it stood between the two."""
        key = self.fight(kind)["key"]
        self.control.do("fights.roll", fight=key, faces=faces)
        sheet = self.fight(kind)
        self.control.do("fights.apply", fight=key)
        return sheet

    def rolls(self, power, area, face):
        self.control.do("claims.roll", team=power, area=area, face=face)
        return self.control.do("claims.apply", team=power, area=area)["message"]

    @property
    def open_fights(self):
        return [fight["kind"] for fight in self.hall.sees["fights"] if fight["stage"] != "applied"]

    @property
    def war(self):
        (war,) = self.hall.sees["wars"]
        return war

    def where(self, *keys):
        """Where each unit is; None for one that has been lost."""
        forces = self.hall.sees["forces"]
        return [forces[key]["area"] if key in forces else None for key in keys]

    def holder(self, area):
        return self.area(area)["holder"]


def factors(side):
    return {modifier["label"]: modifier["value"] for modifier in side["modifiers"]}
