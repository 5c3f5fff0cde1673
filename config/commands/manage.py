import typer

from config.commands.problems import setup_problems


def manage(context: typer.Context) -> None:
    """Run one of Django's commands, such as add_user or reset_password."""
    run_django(["looplab manage", *context.args])


def run_django(argv: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line

    with setup_problems():
        django.setup()  # or else Django hides bad settings behind "Unknown command"
        execute_from_command_line(argv)
