"""The subcommands of `looplab`, and how they print. Those that need Django import it only when they run."""
