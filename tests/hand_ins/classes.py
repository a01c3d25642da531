"""Random classes, and their downloads in each system's form."""

import json
from typing import NamedTuple

from tests.hand_ins.files import notebook_of

FIRST = ["Ada", "Bo", "Zoë", "José", "Anne-Marie", "Søren", "Łukasz", "Çağla", "Wei", "Jan Willem", "Иван", "Noor"]
LAST = ["Li", "de Wit", "O'Neill", "van der Berg", "Müller", "García López", "Nguyễn", "Smith-Jones", "Петров", "Vos"]
OWN_NAMES = [
    "02-loops.ipynb",
    "02-loops (1).ipynb",
    "lesson-2.ipynb",
    "lab_2_{number}_{login}.ipynb",
    "lesson_2_1_loops.ipynb",
    "{login}_{number}_2_final.ipynb",
    "Copy of 02 - loops - {name}.ipynb",
    "too_late_LATE_3_4_sorry.ipynb",
    "lab2_question_1_{number}_a.ipynb",
    "my_work_backup_2026-03-01-10-00-00_v2.ipynb",
    "Bo Old_77_assignsubmission_file_loops.ipynb",
    "übung 2 – schleifen.IPYNB",
]
SIDE_FILES = ["data.csv", "data-1.csv", "helper_1_2_b.py", "notes_attempt_2.txt", "index.html"]
FORMS = {
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "Moodle, older": "{name}_{id}_assignsubmission_file_/{file}",
    "Moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "Moodle, two classes": "class {half}.x/{name}_{id}_assignsubmission_file/{file}",
    "Canvas": "{squeezed}_{late}{id}_{upload}_{file}",
    "Canvas, quiz": "{login}_x{id}_question_88_{upload}_{file}",
    "Blackboard": "Lesson_2 loops_{user}_attempt_2026-03-04-09-15-00_{file}",
    "Blackboard, Dutch": "Les 2_{user}_poging_2026-03-04-09-15-00_{file}",
    "Blackboard, Swedish": "Lektion 2_{user}_försök_2026-03-04-09-15-00_{file}",
    "Brightspace": "{id}-77 - {name} - Mar 4, 2026 915 AM - {file}",
    "Brightspace, French": "{id}-77 - {name} - 4 mars 2026 09 h 15 - {file}",
    "Brightspace, Dutch": "{id}-77 - {name} - 4 maart 2026 0915/{file}",
    "Teams": "Submitted files/{name}/Lesson 2/Version 1/{file}",
    "Teams, Dutch": "Ingeleverde bestanden/{name}/Les 2/Versie 1/{file}",
    "Gradescope": "assignment_9_export/submission_{id}/{file}",
    "nbgrader": "submitted/{user}/lesson2/{file}",
    "folders": "{name}/{file}",
}


class Pupil(NamedTuple):
    name: str
    id: int
    files: dict[str, str]

    @property
    def user(self):
        return f"s_{self.id}"


def typed_name(notebook):
    """Stands in for the course's reader of the name cell."""
    names = [cell["source"] for cell in notebook["cells"] if cell["source"].startswith("# I am ")]
    return names[0].removeprefix("# I am ") if names else ""


def signed(name="", work=""):
    return notebook_of("# Lesson 2", f"# I am {name}", work)


def random_class(dice, size):
    names = dice.sample([f"{first} {last}" for first in FIRST for last in LAST], size)
    pupils = []
    for name, its_id in zip(names, dice.sample(range(100, 9999), size), strict=True):
        own = dice.choice(OWN_NAMES).format(name=name, login=_login(name), number=20260000 + its_id)
        files = [own, *dice.sample(SIDE_FILES, dice.randint(0, 2))]
        pupils.append(Pupil(name, its_id, {file: signed(work=f"'{its_id} {file}'") for file in files}))
    return pupils


def download_of(form, pupils):
    files = {}
    for number, pupil in enumerate(pupils):
        first, _, last = pupil.name.lower().partition(" ")
        for file, content in pupil.files.items():
            place = FORMS[form].format(
                name=pupil.name,
                id=pupil.id,
                user=pupil.user,
                login=_login(pupil.name),
                squeezed="".join(filter(str.isalpha, last + first)),
                late="LATE_" if pupil.id % 7 == 0 else "",
                half=number % 2,
                upload=50_000 + len(files),
                file=file,
            )
            files[place] = content
    if form == "Gradescope":
        files["assignment_9_export/submission_metadata.yml"] = gradescope_list({p.id: [p] for p in pupils})
    return files


def gradescope_list(submissions):
    lines = ["---"]
    for number, pupils in submissions.items():
        lines += [f"submission_{number}:", "  :submitters:"]
        for pupil in pupils:
            lines += [f"  - :name: {json.dumps(pupil.name)}", f"    :sid: '{pupil.id}'", "    :email:"]
        lines += ["  :created_at: 2026-03-04 09:15:00.123456000 Z", "  :results: !ruby/hash:Results {score: 0.0}"]
    return "\n".join(lines)


def _login(name):
    return "".join(letter for letter in name.lower() if "a" <= letter <= "z") or "x"
