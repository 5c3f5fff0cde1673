"""One module for each subcommand of `looplab`. Those that need Django import it only when they run."""
