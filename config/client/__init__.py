"""The student's side of the API, for `looplab login`, `fetch` and `submit`. No Django, simulator or data folder."""
