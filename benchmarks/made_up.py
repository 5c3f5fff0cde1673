"""Makes up students' answers to a variant: right and wrong, and as many different ones as the question allows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

import grader
from courses.demo import answers
from courses.drafts import Draft
from grader import Answer, Entry, Instance, Part, PartAnswer
from grader.answer_files import entries, part_answer
from grader.layout import ALTERNATIVES, WRONG
from grader.text_files import subfolder
from simulator.program import SCRIPT_SUFFIXES
from simulator.source import syntax

_PARSER = Parser(Language(tree_sitter_javascript.language()))
_DECLARATIONS = ("variable_declarator", "function_declaration")
_MOST_SLIPS = 4


def authored(instance: Instance, part: Part, top: str) -> Iterator[PartAnswer]:
    """The author's answers in `alternatives` or `wrong`."""
    files = subfolder(instance.files, top + part.authored.subfolder)
    return (part_answer(part, files, name) for name in entries(files))


def answer(instance: Instance, is_right: bool, chance: Random) -> Answer:
    """As the page's form would send it. Where outcomes race, one that is meant to be wrong may be right."""
    right = answers.right(instance)
    spoilt = None if is_right else chance.choice(instance.parts)
    parts = {}
    for part in instance.parts:
        given = right.part(part.id)
        if part.kind == "code":
            given = _code(instance, part, given, part is not spoilt, chance)
        elif part is spoilt:
            for _ in range(chance.randint(1, _MOST_SLIPS)):
                given = _slip(part, given, chance)
        parts[part.id] = given
    return Draft.from_answer(Answer(parts)).to_answer(instance)


def reworded(source: str, mark: str) -> str:
    """The same program under other names, and with one more statement, so that its syntax tree differs too."""
    code = source.encode()
    names = [node for node in syntax.walk(_PARSER.parse(code).root_node) if node.type == "identifier"]
    uses, words = Counter(map(syntax.text, names)), Counter(re.findall(r"[\w$]+", source))
    declared = {syntax.text(node) for node in names if node == _declared_by(node.parent)}
    # A name that is also a property, or in a string, stays. So do all in a file that others import by name.
    free = set() if words["export"] else {name for name in declared if uses[name] == words[name]}
    for node in reversed(names):
        if syntax.text(node) in free:
            code = code[: node.end_byte] + f"_{mark}".encode() + code[node.end_byte :]
    return f"{code.decode()}\nconst draft_{mark} = '{mark}';\n"


def _declared_by(node: Node | None) -> Node | None:
    return syntax.field(node, "name") if node and node.type in _DECLARATIONS else None


def _code(instance: Instance, part: Part, solution: PartAnswer, is_right: bool, chance: Random) -> PartAnswer:
    starter = PartAnswer(blanks={each.blank.id: each.starter for each in part.question.env})
    first, top = (solution, ALTERNATIVES) if is_right else (starter, WRONG)
    given = chance.choice([first, *authored(instance, part, top)])
    mark = f"{chance.getrandbits(32):08x}"
    texts = {file.name: given.files.get(file.name, file.text) for file in part.program.files if file.editable}
    files = {name: reworded(text, mark) if name.endswith(SCRIPT_SUFFIXES) else text for name, text in texts.items()}
    return replace(given, files=files)


def _slip(part: Part, given: PartAnswer, chance: Random) -> PartAnswer:
    if isinstance(part.question, grader.PredictionQuestion):
        return answers.swapped(given, chance)
    if not part.question.blanks:
        return given
    blank = chance.choice(part.question.blanks)
    if blank.entry is Entry.ONE:
        value = chance.choice(blank.options)
    elif blank.entry is Entry.SEVERAL:
        value = tuple(sorted({*given.values(blank.id)} ^ {chance.choice(blank.options)}))
    else:
        value = str(chance.randint(1, 999))
    return replace(given, blanks={**given.blanks, blank.id: value})
