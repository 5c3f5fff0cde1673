"""Small exercises, as the files of their folders."""

PREDICTION = {
    "exercise.yaml": "kind: predict-output\ntitle: Tick or sync\ntopic: queues\n",
    "prompt.md": "Which comes **first**?",
    "main.js": 'process.nextTick(() => console.log("tick"));\nconsole.log("sync");\n',
}

SECRET = "NOT_FOR_STUDENTS_EYES"
CODE = {
    "exercise.yaml": (
        f"# {SECRET}\nkind: code\ntitle: Defer it\ntopic: queues\n"
        "files: {shown.js: read-only, hidden.js: hidden}\nchecks: [{same: phases}]\n"
    ),
    "main.js": 'console.log("later"); // starter\n',
    "shown.js": "exports.visible = true;\n",
    "hidden.js": f'exports.key = "{SECRET}";\n',
    "solution/main.js": f'setImmediate(() => console.log("later")); // {SECRET}\n',
    "alternatives/named/main.js": f'setImmediate(function {SECRET}() {{ console.log("later"); }});\n',
}


def write_folder(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
