"""What many simulated games say about a scenario's balance."""

from engine.study import Study
from games.gunboat.study.findings import report
from games.gunboat.study.measures import measure

STUDY = Study(measure, "gunboat/report.html", report)
