import json

ID = "farmdesk:farmdesk/Phone-v0"
COMPLETE = {"type": "complete"}


def tap(seen, text):
    left, top, right, bottom = next(
        each["bounds"]
        for each in json.loads(seen["elements"])
        if each["clickable"] and text in (each["text"], each["detail"])
    )
    return {"type": "tap", "x": (left + right) / 2, "y": (top + bottom) / 2}


def tap_through(env, seen, *texts):
    for text in texts:
        seen, reward, terminated, truncated, _ = env.step(tap(seen, text))
        assert (reward, terminated, truncated) == (0, False, False)
    return seen


def turn_wifi_off(env, seen):
    return tap_through(env, seen, "Settings", "Network & internet", "Internet", "Use Wi-Fi")
