"""The playground: anyone signed in runs programs of their own, on a queue apart from grading."""
