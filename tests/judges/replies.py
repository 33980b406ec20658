"""What a model says to a VLM judge, for a scripted server."""

import json


def says(verdict, reason="The last screen shows it.", *, confidence=0.9, statements=(), rubrics=(), **fields):
    """`verdict` is pass, fail, login_wall or already_done.

    Give all statements or none, and so with rubrics: each is False, True, or the step that met it.
    """

    def entries(results):
        return [
            {"number": n, "reason": "Seen.", "met": bool(met), "step": None if isinstance(met, bool) else met}
            for n, met in enumerate(results, 1)
        ]

    reply = {
        "reason": reason,
        "statements": entries(statements),
        "rubrics": entries(rubrics),
        "is_question": False,
        "side_effect": False,
        "held_at_start": verdict == "already_done",
        "wall": "blocked" if verdict == "login_wall" else "none",
        "remembered": "",
        "verdict": {"pass": "pass", "already_done": "pass", "fail": "fail", "login_wall": "fail"}[verdict],
        "confidence": confidence,
    }
    return json.dumps(reply | fields)
