"""Making an act model."""

from pathlib import Path

from ..archive.folder import Archive
from .commands import PathLike


def train(
    labelled: PathLike,
    output: PathLike | None = None,
    archive: PathLike = "letterbook-archive",
    method: str = "default",
    held_out: PathLike | None = None,
) -> Path:
    """Train on labelled JSONL, and give the model's folder: `output`, or one inside the archive."""
    from ..analytics.acts import training

    folder = Path(output).resolve() if output else Archive.create(archive).path / "models" / method
    training.train(Path(labelled), Path(held_out) if held_out else None, folder, method)
    return folder
