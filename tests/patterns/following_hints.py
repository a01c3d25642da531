"""Doing to a program's text what a hint says, as a student would: by its words alone."""

import re

EDIT = r"(Or look at|Look at|goes for) line (\d+)[^(]*\(`[^`]+`\)(?:: ((?:`[^`]+`|[^`])+?))?\.(?= [A-Z])"
INDENT = "    "


def ways_in(hint):
    """Each way that a hint offers, as a list of (line number, words)."""
    ways, before = [], []
    for start, number, says in re.findall(EDIT, hint):
        if not ways or start == "Or look at":
            ways.append([])
        before = says.split("; and ") if says else before
        ways[-1] += [(int(number), re.sub(r", in \d places$", "", words)) for words in before]
    return ways


def outcomes_of(source, edits, pawns):
    """The programs that one could make with these edits, or None if some words explain, and describe no edit."""
    # An edit puts any number of lines in the place of one, so the others keep their numbers.
    versions = [source.splitlines()]
    for number, says in edits:
        ways = [_followed(lines, number - 1, says, pawns) for lines in versions]
        if ways[0] is None:
            return None
        versions = [lines for some in ways for lines in some]
    return list(dict.fromkeys("\n".join(lines) + "\n" for lines in versions))


def _followed(lines, at, says, pawns):
    changes = _moves(lines, at, says)
    if changes is None and (texts := _changed_lines(lines[at], says, pawns)) is not None:
        changes = [{at: text} for text in texts]
    if changes is None:
        return None
    return [[change.get(place, line) for place, line in enumerate(lines)] for change in changes]


def _moves(lines, at, says):
    """For words that move or add a line: the choices, each with the new text for some places."""
    line, code, margin = lines[at], lines[at].strip(), _margin(lines[at])
    around = _blocks_around(lines, at)
    if found := re.match(r"`(\w+)` is not reset before this loop", says):
        return [{at: f"{margin}{found[1]} = {start}\n{line}"} for start in ("0", "True", "False", "[]")]
    if found := re.match(r"`(\w+)` is not reset when the test before it is false", says):
        end, outer = _end_of_block(lines, around[0]), _margin(lines[around[0]])
        return [{end: f"{lines[end]}\n{outer}else:\n{outer}{INDENT}{found[1]} = 0"}]
    if re.match(r"`\w+` starts again in each round of the loop", says):
        return [{at: "", start: f"{_margin(lines[start])}{code}\n{lines[start]}"} for start in around]
    if says == "it is indented too far":
        return [{at: line.removeprefix(INDENT)}]
    if says.startswith("this test comes only after the loop"):
        return [{place: INDENT + lines[place] for place in range(at, _end_of_block(lines, at) + 1)}]
    if says.startswith("this `return` ends the function too early"):
        return [{at: f"{margin}pass"} | _after(lines, start, at, code) for start in around]
    return None


def _after(lines, start, moved, code):
    """The change that puts the code of a line that is `moved` after the block that begins at `start`."""
    end = _end_of_block(lines, start)
    last = f"{_margin(lines[end])}pass" if end == moved else lines[end]
    return {end: f"{last}\n{_margin(lines[start])}{code}"}


def _margin(line):
    return line[: len(line) - len(line.lstrip())]


def _blocks_around(lines, at):
    """The first lines of the blocks that hold a line, from the inside out, without the `def`."""
    starts = [place for place in range(at) if _margin(lines[place]) and _end_of_block(lines, place) >= at]
    return starts[::-1]


def _end_of_block(lines, start):
    end = start
    while end + 1 < len(lines) and len(_margin(lines[end + 1])) > len(_margin(lines[start])):
        end += 1
    return end


def _changed_lines(line, says, pawns):
    """The lines that a student could make by doing what these words say. None if they describe no edit to the text."""
    piece = line
    if found := re.fullmatch(r"(.*), (?:in `([^`]+)`|at the \w+ `[^`]+`)", says):
        says, piece = found[1], found[2] or line
    if found := re.search(r"(?:`([^`]+)`,?|the number (\d+)) is (\d) too (low|high)$", says):
        old = found[1] or found[2]
        new = f"(({old}) {'+' if found[4] == 'low' else '-'} {found[3]})"
    elif found := re.fullmatch(r"`(range\((.*)\))` starts at 0, which is (\d) too low", says):
        old, new = found[1], f"range({found[3]}, {found[2]})"
    elif found := re.fullmatch(r"(?:it|`([^`]+)`) has `([^`]+)` where `([^`]+)` is needed", says):
        piece, old, new = found[1] or piece, found[2], found[3]
    elif found := re.match(r"`([^`]+)` and `([^`]+)` are the wrong way round", says):
        one, other = found.groups()
        swaps = [line.replace(f"{one}{sign}{other}", f"{other}{sign}{one}") for sign in (", ", "][")]
        return [*swaps, *_replaced(line, line, f"{one}, {other}", f"{other}, {one}")]
    elif found := re.fullmatch("`(-[^`]+)` has the wrong sign", says):
        old, new = found[1], found[1][1:]
    elif found := re.fullmatch("`([^`]+)` is not the number of pawns in a match", says):
        old, new = found[1], str(pawns)
    elif found := re.fullmatch(r"`(\S+) ([^`]+)` makes the answer wrong, and is not needed", says):
        sign, part = found.groups()
        forms = (f" {sign} {part}", f"{part} {sign} ", f" {sign} ({part})", f"({part}) {sign} ")
        return [line.replace(" : ", ":").replace(form, "", 1) for form in forms]
    elif says.startswith(("this test is not needed", "what this `if` does is not needed")):
        return [re.sub("if .*:", f"if {says.startswith('this')}:", line)]
    elif says.startswith("this `break` leaves"):
        old, new = "break", "pass"
    elif says.startswith("this `elif` is skipped"):
        old, new = "elif", "if"
    elif says.startswith("it overwrites"):
        return [line.replace(" = ", f" {sign}= ", 1) for sign in "+|&"]
    else:
        return None
    return _replaced(line, piece, old, new)


def _replaced(line, piece, old, new):
    """With one `old` inside a `piece` replaced, or all of those. Hints write slices without spaces."""
    line = re.sub(r" : ", ":", line)
    edge = (r"(?<![\w<>=])", r"(?![\w=])" if old[-1] not in ")]" else "")
    pieces = [line] if piece not in line or piece == line else [piece]
    for each in pieces:
        places = list(re.finditer(re.escape(old).join(edge), each))
        changed = [each[: place.start()] + new + each[place.end() :] for place in places]
        changed.append(re.sub(re.escape(old).join(edge), new, each))
    starts = [found.start() for found in re.finditer(re.escape(each), line)]
    return [line[:start] + text + line[start + len(each) :] for start in starts for text in changed]
