from config.cli import app

app(prog_name="looplab")
