"""Listing attachments, and saving one."""

from pathlib import Path

import click

from .options import archive_option, listing, show


@click.command()
@click.argument("name", default="")
@click.option("--message", metavar="ID", help="Only those of this message.")
@listing()
def attachments(name: str, message: str | None, archive: Path, form: str, limit: int) -> None:
    """List attachments, or those with NAME in their name."""
    from .. import explore

    show(explore.attachments(archive, message, name)[:limit], form, ["name", "size", "sha256", "message", "sent_at"])


@click.command()
@click.argument("sha256")
@click.argument("output", type=click.Path(dir_okay=False, allow_dash=True))
@archive_option()
def attachment(sha256: str, output: str, archive: Path) -> None:
    """Save the attachment with this checksum as the new file OUTPUT; - is standard output."""
    from .. import explore

    data = explore.attachment(archive, sha256)
    with click.open_file(output, "wb" if output == "-" else "xb") as file:
        file.write(data)
