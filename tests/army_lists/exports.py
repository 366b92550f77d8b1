"""Invented armies, written out as each list builder would. Each has its right answer beside it."""

import io
import json
import zipfile
from xml.sax.saxutils import escape, quoteattr


def entry(slug, quantity=1, *might):
    return {"model_id": f"[marsh-folk] {slug}", "quantity": quantity, "MWFW": [["", f"{m}:1:1:2"] for m in might]}


MESBG_2024 = {
    "name": "Marsh",
    "edition": "v2024",
    "metadata": {"leader": "b", "maxPoints": 999},
    "warbands": [
        {
            "id": "a",
            "hero": entry("eel-thrower", 1, 0, 1),
            "units": [],
            "meta": {"points": 70, "units": 2, "heroes": 1},
        },
        {
            "id": "b",
            "hero": entry("reeve-of-the-fen-1", 1, 2),
            "units": [entry("reed-cutter", 6), {"model_id": "[siege] ladder", "quantity": 2}],
            "meta": {"points": 130, "units": 6, "heroes": 1},
        },
        {"id": "c", "hero": None, "units": [], "meta": {"points": 0, "units": 0, "heroes": 0}},
    ],
}
MESBG_2018 = {
    "leader_warband_num": 1,
    "warbands": [
        {
            "num": 1,
            "hero": {"model_id": "[marsh_folk] reeve,_of_the_fen", "quantity": 1},
            "units": [{"model_id": "[marsh_folk] reed_cutter", "quantity": 4}, {"id": "x", "name": None}],
        }
    ],
}
MESBG_TEXT = """Marsh Folk
| Points: 200 | Units: 10 | Broken: 6 dead |
| Bows: 0 | Might/Will/Fate: 3 / 2 / 2 |
----------------------------------------
Warband 1 (130 points)
Reeve (of the Fen) *GENERAL* (70 points)
~ Horse
6x Reed Cutter (60 points)
~ 2 Spears
----------------------------------------
Warband 2 (70 points)
Eel Thrower (70 points)
===== Army Bonuses =====
~ Something (5 points)
"""
SIMULATOR = "(Reeve: Horse)\n    (6x Reed Cutter: )\n\n(Bailiff: )\n    (Heron: )\n\n(Eye marker: )\n"


def offer(name, points, active=True, **more):
    return {"name_en": name, "points": points, "active": active, **more}


OWB_JSON = {
    "game": "the-old-world",
    "points": 2000,
    "armyComposition": "fen",
    "characters": [
        {
            "name": " Odo ",
            "name_en": "Baron {tag}",
            "points": 100,
            "command": [offer("General", 0), offer("Battle Standard Bearer", 25, False)],
            "mounts": [offer("On foot", 0, False), offer("Stag", 20, options=[offer("Barding", 5)])],
            "options": [offer("Oath", 7, False, alwaysActive=True, armyComposition="other")],
            "equipment": [offer("Relic blade", 9, requiredMagicItem="Relic")],
            "items": [{"selected": [{"name_en": "Charm", "points": 10, "amount": 2}]}],
        }
    ],
    "core": [
        {
            "name_en": "Levy",
            "strength": 10,
            "points": 5,
            "armor": [offer("Mail", 1, perModel=True)],
            "options": [offer("Nets", 3, False, stackable=True, stackableCount=2)],
            "command": [offer("Standard bearer", 6, magic={"selected": [{"points": 25}]})],
            "detachments": [
                {"name_en": "Hound", "strength": 3, "points": 4, "options": [offer("Collars", 1, perModel=True)]}
            ],
        },
        {"name_en": "Scouts", "minimum": 5, "strength": 0, "points": 8},
    ],
}
OWB_REGULAR = """===
Fen Host [1.257 Pkte.]
Warhammer: The Old World, Fen
===

++ Charaktere [1145 Pkte.] ++

Fen General [1000 Pkte.]
- Lance

Odo [145 Pkte.]
- Stag [Barding
- Antlers]
- General
Sonderregeln: Stubborn [p. 12]
[Baron] B(4) KG(5) BF(3) S(4) W(5) LP(3) I(4) A(3) MW(9)
[Stag] B(9) KG(3) BF(-) S(5) W(-) LP((+1)) I(3) A(2) MW(-)

++ Kern [112 Pkte.] ++

10 Levy [112 Pkte.]
- 3x Hound
""".replace(") ", ")\N{NO-BREAK SPACE}")
OWB_COMPACT = (
    "++ Characters [145 pts] ++\nOdo [145 pts]\n(Lance, General)\n++ Core [112 pts] ++\n10 Levy [112 pts] \n(Mail)\n"
)
OWB_MARKDOWN = """## Fen [257 pts]
Warhammer
### Characters [145 pts]
- Odo [145 pts]
 -# (General)
### Core [112 pts]
- 10 Levy [112 pts]
"""
OWB_SIMPLE = "Fen [257 pts]\nWarhammer: The Old World, Fen\n\nOdo, Lance, General - 145\n10 Levy, Mail - 112\n"
OWB_NO_COSTS = "===\nFen\nWarhammer\n===\n++ Characters ++\nOdo\n- General\n++ Core ++\n10 Levy\n- Mail\n"
NEW_RECRUIT = """Fen - Host - [257 pts]
# ++ Main ++ [257 pts]
## Characters [145 pts]
Odo [145 pts]: Stag [25 pts], General
## Core [112 pts]
Levy [112 pts]:
• 9x Peasant [5 pts]: Mail [1 pts]
• 1x Peasant [5 pts]: Standard Bearer [31 pts] (Banner [25 pts])
"""
NEW_RECRUIT_TOW = "Fen Host\n145 - Odo, Stag, General\n112 - 10 Levy, Mail\n  • 9x Peasant\n  • 1x Peasant\n"
BATTLESCRIBE = """++ Standard (Fen) [1,257pts] ++
+ Lords +
Odo [3 PL, 1,145pts]: Lance, General
+ Core [112pts] +
Marsh Wolves [112pts]
. 10x Marsh Wolf: 10x Collar
++ Total: [1,257pts] ++
Created with BattleScribe
"""
BATTLESCRIBE_MARKDOWN = """## Host
### Standard (Fen) [257puntos]
#### Lords
* **Odo &amp; Son [145puntos]**
    * General
* **Levy [112puntos]**
    * 10x Levy, 10x Spear
"""
ARMY_BUILDER = """257 Pts - Fen Roster

Lord: Odo (1#, 145 pts)
   1 Odo, 145 pts (General; Lance)
      1 Stag

Levy (10#, 112 pts)
   9 Levy @ 112 pts (Musician Mus; Standard Bearer Std; Mail)
      1 Elder (Mail)

Total Roster Cost: 257

Validation Report:
Army Size: 1000
"""
TYPED = """My marsh army

Reeve, 2 Might, leader, 40mm, 70 pts
12 Reed Cutters, Move 5,5"
- 4x Slingers (25 mm)

Bailiff; Might 1
Herons x3; 30 points
"""


def pick(name, kind, number=1, cost=0, *children, profiles=()):
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " Points", "value": cost}, {"name": "Bow", "value": 7}],
        "profiles": [
            {
                "name": owner,
                "typeName": type_name,
                "characteristics": [{"name": k, "$text": v} for k, v in values.items()],
            }
            for owner, type_name, values in profiles
        ],
        "selections": list(children),
    }


def roster(system, total, *entries):
    forces = [{"selections": list(entries[:1]), "forces": [{"selections": list(entries[1:])}]}]
    return {"roster": {"gameSystemName": system, "costs": [{"name": " Points", "value": total}], "forces": forces}}


def stats(name, m, s, w, **more):
    return name, "Model", {"M": m, "S": s, "W": w, **more}


MIDDLE_EARTH = roster(
    "Middle-Earth Strategy Battle Game",
    136,
    pick("Settings", "upgrade"),
    pick(
        *("Reeve", "upgrade", 1, 0),
        pick(
            *("Warband", "upgrade", 1, 0),
            pick(
                "Reed Cutter",
                "upgrade",
                1,
                6,
                pick("Warrior", "model", 6, 60),
                profiles=[("", "Warrior", {"Movement": '5"'})],
            ),
        ),
        pick(
            *("Reeve", "model", 1, 60, pick("Leader (Valour)", "upgrade")),
            pick("Horse", "upgrade", 1, 10, profiles=[("Horse", "Warrior", {"Movement": "10"})]),
            profiles=[("Reeve", "Trackers", {"Might": "OOO"}), ("Reeve", "Hero", {"Movement": '6"', "Might": "3*"})],
        ),
    ),
)
OLD_WORLD = roster(
    "Warhammer The Old World",
    345,
    pick(
        *("Odo", "unit", 1, 0),
        pick(
            *("Baron", "model", 1, 100, pick("General", "upgrade")),
            pick(
                "Wyrm",
                "mount",
                1,
                145,
                profiles=[stats("Wyrm", "6", "7", "(+4)"), ("", "Base", {"Base Size": "60x100"})],
            ),
            profiles=[stats("Baron", "4", "4", "3"), ("", "Base", {"Base Size": "25x25"})],
        ),
    ),
    pick(
        "Levy",
        "unit",
        1,
        0,
        pick("Peasant", "model", 10, 90, profiles=[stats("Peasant", "4", "3", "1")]),
        pick("Elder", "crew", 1, 10, profiles=[stats("Elder", "4", "5", "2")]),
    ),
)
EIGHTH = roster(
    "Warhammer Fantasy 8th ed",
    775,
    pick("General of the Fen", "model", 1, 95),
    pick(
        "Levy",
        "unit",
        1,
        0,
        pick("Peasant", "model", 20, 120),
        pick("Musician", "model", 1, 10),
        pick("Elder", "model", 1, 10),
    ),
    pick("Newts", "unit", 1, 0, pick("Newt", "model", 10, 50), pick("Great Newt", "model", 1, 50)),
    pick(
        "Stag Riders",
        "unit",
        1,
        0,
        pick("Stag Rider", "upgrade", 5, 100),
        profiles=[stats("Stag", "9", "4", "1", Type="-"), stats("Rider", "4", "3", "1")],
    ),
    pick("Cart", "model", 1, 80, pick("Driver", "model", 2)),
    pick("Bog Beast", "unit", 1, 260, pick("Handlers", "upgrade", 2), profiles=[stats("Bog Beast", "2D6", "5", "5")]),
)


def as_xml(node, tag="roster"):
    attributes = "".join(
        f" {k}={quoteattr(str(v))}" for k, v in node.items() if not isinstance(v, list) and k != "$text"
    )
    lists = (
        f"<{k}>{''.join(as_xml(each, k[:-1]) for each in v)}</{k}>" for k, v in node.items() if isinstance(v, list)
    )
    namespace = ' xmlns="urn:rosters"' * (tag == "roster")
    return f"<{tag}{namespace}{attributes}>{escape(node.get('$text', ''))}{''.join(lists)}</{tag}>"


def zipped(contents, name="army.ros"):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), contents, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


OLD_ROSTER = """<?xml version="1.0"?><roster points="150" gameSystemName="Warhammer Fantasy 7th ed">
<forces><force><categories>
<category name="Core"><selections><selection name="Levy" type="unit" number="1" points="10"><selections>
<selection name="Peasant" type="model" number="20" points="140"><profiles><profile name="Peasant" type="Profile">
<characteristics><characteristic name="Strength" value="3"/><characteristic name="Wounds" value="1"/></characteristics>
</profile></profiles></selection></selections></selection></selections></category></categories></force></forces></roster>"""

# name: (the export, points, models in each unit, leader)
EXPORTS = {
    "army builder": (ARMY_BUILDER, 257, [1, 10], "Odo"),
    "mesbg 2024": (MESBG_2024, 200, [3, 7], "Reeve of the Fen"),
    "mesbg 2018": (MESBG_2018, None, [5], "Reeve, of the Fen"),
    "mesbg text": (MESBG_TEXT, 200, [7, 3], "Reeve (of the Fen)"),
    "simulator": (SIMULATOR, None, [7, 2], None),
    "owb json": (OWB_JSON, (100 + 25 + 20) + (50 + 10 + 6 + 31 + 15) + 40, [1, 13, 5], "Odo"),
    "owb regular": (OWB_REGULAR, 1257, [1, 1, 10], "Odo"),
    "owb compact": (OWB_COMPACT, 257, [1, 10], "Odo"),
    "owb markdown": (OWB_MARKDOWN, 257, [1, 10], "Odo"),
    "owb simple": (OWB_SIMPLE, 257, [1, 10], "Odo"),
    "owb no costs": (OWB_NO_COSTS, None, [1, 10], "Odo"),
    "new recruit": (NEW_RECRUIT, 257, [1, 10], "Odo"),
    "new recruit tow": (NEW_RECRUIT_TOW, 257, [1, 10], "Odo"),
    "battlescribe": (BATTLESCRIBE, 1257, [1, 10], "Odo"),
    "battlescribe markdown": (BATTLESCRIBE_MARKDOWN, 257, [1, 10], "Odo & Son"),
    "typed": (TYPED, 100, [17, 4], "Reeve"),
    "middle-earth rosz": (zipped(as_xml(MIDDLE_EARTH["roster"])), 136, [7], "Reeve"),
    "old world json": (OLD_WORLD, 345, [1, 10], "Odo"),
    "old world ros": (as_xml(OLD_WORLD["roster"]), 345, [1, 10], "Odo"),
    "eighth": (EIGHTH, 775, [1, 20, 11, 5, 1, 1], None),
    "old roster": (OLD_ROSTER, 150, [20], None),
}


def saved(name):
    export = EXPORTS[name][0]
    return export if isinstance(export, bytes) else (export if isinstance(export, str) else json.dumps(export)).encode()
