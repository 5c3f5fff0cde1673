#!/usr/bin/env python
"""Django's commands, in a checkout. An installed package has them as `looplab manage`."""

import sys

from config.commands.manage import run_django

if __name__ == "__main__":
    run_django(sys.argv)
