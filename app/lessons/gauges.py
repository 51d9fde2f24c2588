"""Give the live number that a task is about, so that nobody has to hunt for it in a tab."""

import math
from collections.abc import Callable

from app.lessons.lesson import Lesson, Task
from app.lessons.measures import MEASURES
from app.scene.scene import Scene
from app.text.i18n import N_, _
from app.text.numbers import number, percent

# In order of preference. A measure that would tell the way to the goal has none.
_GAUGES: dict[str, tuple[str, Callable[[float], str]]] = {
    "second_axis_share": (N_("LD2's share: {value}"), lambda value: percent(value / 100)),
    "errors_principal": (N_("Errors of the grey axis: {value}"), number),
    "influence": (N_("Largest angle: {value}°"), "{:.0f}".format),
    "errors": (N_("Training errors: {value}"), number),
    "true_error_rate": (N_("New points wrong: {value}"), lambda value: percent(value / 100)),
    "angle_to_means": (N_("Angle between the lines: {value}°"), "{:.0f}".format),
    "mean_gap": (N_("Gap between the means: {value}"), "{:.1f}".format),
}


def gauge(lesson: Lesson, task: Task, scene: Scene) -> str:
    """Write the present value of one of the goal's measures, or nothing if none suits."""
    name = next((name for name in _GAUGES if name in task.goal), None)
    if name is None:
        return ""
    (form, write), value = _GAUGES[name], MEASURES[name](scene, lesson.document)
    return _(form).format(value="–" if math.isnan(value) else write(value))
