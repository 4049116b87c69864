"""The full stack's long jobs."""

from celery import shared_task

from umpire.simulation import sandbox


@shared_task
def simulate_game(job: sandbox.Job) -> sandbox.SandboxResult:
    with sandbox.sandboxes(1) as pool:
        return pool.submit(sandbox.play, job).result()
