from importlib import import_module

# The folders are joined into one package only when it is installed, where a type checker does not look.
import_module("letterbook.cli.main").main(prog_name="letterbook")
