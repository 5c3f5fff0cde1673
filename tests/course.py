"""Finds the built-in course's folders."""

from courses.folders import BUILT_IN_FOLDER


def built_in(slug):
    (folder,) = BUILT_IN_FOLDER.glob(f"*/[0-9][0-9]-{slug}")
    return folder
