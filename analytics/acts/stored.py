"""Where a model's files lie. Each file's name starts with the model's method."""

from pathlib import Path

from ...common.errors import LetterbookError

METHODS = ("default", "khoussainov", "leuski")
WEIGHTS = Path(__file__).parent / "weights"


def locate(model: str) -> tuple[str, Path]:
    """The method and the folder of a shipped model's name, or of the path of a trained one."""
    if model in METHODS:
        return model, WEIGHTS
    folder = Path(model)
    match [method for method in METHODS if (folder / f"{method}.npz").is_file()]:
        case [method]:
            return method, folder
        case []:
            raise LetterbookError(
                f"{model} is not an act model; give {', '.join(METHODS)} or a folder that `letterbook train` wrote."
            )
        case several:
            raise LetterbookError(f"{model} holds several act models ({', '.join(several)}); keep one in each folder.")
