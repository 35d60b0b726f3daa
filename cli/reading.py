"""Status, search and Cypher."""

from pathlib import Path

import click

from .options import format_option, listing, say, show


@click.command()
@click.option("--not-mail", is_flag=True, help="List the contacts, calendar items, index files and the like instead.")
@listing(limit=None)
def status(not_mail: bool, archive: Path, form: str, limit: int | None) -> None:
    """Account for everything found, and list each unreadable item with its cause.

    As csv or jsonl, a row for each count comes first, then a row for each unreadable item.
    """
    import pandas as pd

    from .. import explore

    accounts = explore.status(archive)
    problems = accounts.problems[:limit]
    if not_mail:
        show(accounts.others[:limit], form, widest=None)
    elif form == "table":
        print_accounts(archive)
        if len(problems):
            say("")
            show(problems, form, widest=None)
    else:
        counts = [{"name": name, "count": count} for name, count in vars(accounts).items() if isinstance(count, int)]
        show(pd.DataFrame([*counts, *problems.to_dict("records")], dtype=object), form)


def print_accounts(archive: Path) -> None:
    from .. import explore

    held = explore.status(archive)
    say(
        f"Found {held.found:,} = loaded {held.loaded:,} + duplicate {held.duplicate:,} + unreadable {held.unreadable:,}"
    )
    if held.not_mail:
        say(f"Not mail, and not counted above: {held.not_mail:,}; `letterbook status --not-mail` lists them.")
    say(f"Recovered from quotes: {held.recovered:,}. People: {held.people:,}. Graph: {held.engine}.")
    jobs = [job if method == "default" else f"{job}={method}" for job, method in held.jobs.items()]
    say(f"Jobs run: {', '.join(jobs) or 'none; run `letterbook analyze`'}.")
    if held.behind:
        say(f"Not yet run on the newest mail: {', '.join(held.behind)}; run `letterbook analyze`.")


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", nargs=-1, required=True)
@click.option("--everything", is_flag=True, help="Search quotes, signatures and patches too.")
@listing()
def search(query: tuple[str, ...], everything: bool, archive: Path, form: str, limit: int) -> None:
    """Find messages: words, prefix*, "a phrase", AND, OR, NOT, from:, to:, subject:, act:, after:, before:."""
    from .. import explore

    words = " ".join(query)
    rows = explore.search(archive, words, limit, everything)
    show(rows, form, ["id", "sent_at", "sender", "subject", "text"], widest=60)
    click.echo(f"{len(rows):,} of {explore.count_matches(archive, words, everything):,} matches", err=True)


@click.command()
@click.argument("query")
@click.option("--timeout", type=click.FloatRange(0, min_open=True), default=120, show_default=True, help="Seconds.")
@listing(limit=None)
def cypher(query: str, timeout: float, archive: Path, form: str, limit: int | None) -> None:
    """Run a Cypher query that only reads."""
    from .. import explore

    show(explore.cypher(archive, query, timeout=timeout, limit=limit), form, widest=None)


@click.command()
@click.option("--schema", is_flag=True, help="List the kinds of node and edge instead.")
@format_option
def cookbook(schema: bool, form: str) -> None:
    """Print queries to give to `letterbook cypher`."""
    from .. import explore

    if schema or form != "table":
        show(explore.schema() if schema else explore.cookbook(), form)
    else:
        say("\n\n".join(f"// {recipe.question}\n{recipe.query}" for recipe in explore.cookbook().itertuples()))
