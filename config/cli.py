"""The `looplab` command."""

import typer

from config.commands.grade import grade
from config.commands.manage import manage
from config.commands.roster import roster
from config.commands.serve import serve
from config.commands.simulate import simulate
from config.commands.verify import verify

app = typer.Typer(
    name="looplab",
    help="Teach and grade how Node.js schedules work.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, simulate, grade, verify, roster):
    app.command()(command)
app.command(add_help_option=False, context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(manage)
