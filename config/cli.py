"""The `looplab` command."""

from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

#: Each command's module in `config.commands`.
_MODULES = {
    "serve": "serve",
    "simulate": "simulate",
    "grade": "grade",
    "verify": "verify",
    "roster": "roster",
    "login": "submit",
    "fetch": "submit",
    "submit": "submit",
    "manage": "manage",
}
_OPTIONS: dict[str, dict[str, Any]] = {
    "manage": {"add_help_option": False, "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}}
}


class _Commands(TyperGroup):
    """Imports only the command that is run: some of the others take half a second."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _MODULES:
            self.commands = {name: self.get_command(ctx, name) for name in _MODULES}  # for "Did you mean"
            return None
        alone, module = typer.Typer(add_completion=False), import_module(f"config.commands.{_MODULES[cmd_name]}")
        alone.command(**_OPTIONS.get(cmd_name, {}))(getattr(module, cmd_name))
        return typer.main.get_command(alone)


app = typer.Typer(
    name="looplab", cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def _looplab() -> None:
    """Teach and grade how Node.js schedules work."""
