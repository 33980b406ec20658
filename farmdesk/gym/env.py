"""`farmdesk/Phone-v0`."""

import math
import warnings
from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from farmdesk.episodes.episode import Episode
from farmdesk.episodes.scoring import training_reward
from farmdesk.errors import BadInput
from farmdesk.gym.actions import action_from, action_space
from farmdesk.gym.loop import Loop
from farmdesk.gym.observations import Observation, observation_of, observation_space, pixels_of
from farmdesk.gym.options import Options
from farmdesk.gym.plan import plan_for
from farmdesk.gym.sitting import Sitting
from farmdesk.gym.unscored import Unscored
from farmdesk.records import Cause, Ending, Outcome, Trajectory
from farmdesk.screen import Screen
from farmdesk.tasks.instances import Template

Info = dict[str, Any]
Stepped = tuple[Observation, float, bool, bool, Info]


class PhoneEnv(gymnasium.Env[Observation, Any]):
    """One reward, at an episode's end. An unscored episode has none: it raises `Unscored`, or gives NaN if asked to."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, **options: Any) -> None:
        self._options = Options.of(options)
        self._plan = plan_for(self._options)
        self.render_mode = self._options.render_mode
        self.action_space = action_space()
        self.observation_space = observation_space(self._options)
        self.task_ids = tuple(template.task.id for template in self._plan.templates)
        self.left_out = self._plan.left_out
        self.trajectory: Trajectory | None = None
        """The episode that has just ended, with its verdict."""
        self._open: tuple[Loop, Sitting] | None = None
        self._episode: Episode | None = None
        self._no_start: Unscored | None = None
        self._is_going = False
        if self.left_out:
            task, why = next(iter(self.left_out.items()))
            count = f"{len(self.left_out)} of {len(self.left_out) + len(self.task_ids)} tasks"
            warnings.warn(f"{count} are left out, such as {task} ({why}); see env.unwrapped.left_out", stacklevel=2)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """`options` may name the `task`, and the `instance` by its seed."""
        super().reset(seed=seed)
        templates, instance = self._choose(options or {})
        loop, sitting = self._open = self._open or (Loop(), Sitting(self._plan, self._options))
        self._episode = self._no_start = self.trajectory = None
        self._is_going = False
        try:
            self._episode = loop.run(sitting.begin(templates, instance))
        except Unscored as unscored:
            if self._options.unscored == "raise":
                raise
            self._no_start = unscored
        self._is_going = True
        return self._observation(), self._info(self._no_start)

    def step(self, action: Any) -> Stepped:
        if not (self._is_going and self._open):
            raise ResetNeeded("No episode is going on; call reset")
        if self._no_start:
            return self._end_unscored(self._no_start)
        assert self._episode
        loop, sitting = self._open
        self.trajectory = played = loop.run(sitting.step(self._episode, action_from(action)))
        if played is None:
            return self._observation(), 0.0, False, False, self._info()
        verdict = played.verdict
        if verdict.outcome is Outcome.UNSCORED or verdict.reward is None:
            return self._end_unscored(Unscored(verdict.cause or Cause.CHECK, verdict.reason))
        self._is_going = False
        reward = verdict.reward if self._options.reward == "mobilegym" else training_reward(played.ending, verdict)
        info = self._info() | {
            "outcome": verdict.outcome.value,
            "is_success": verdict.outcome is Outcome.PASSED,
            "ending": played.ending.value,
            "reason": verdict.reason,
            "progress": float(verdict.progress or 0),
        }
        is_cut_off = played.ending is Ending.CUT_OFF
        return self._observation(), float(reward), not is_cut_off, is_cut_off, info

    def render(self) -> Any:
        picture = self._episode.screen.picture if self._episode else None
        return pixels_of(picture, self._options.size) if self.render_mode else None

    def close(self) -> None:
        """Tears down an episode that is going on, and frees the phone."""
        opened, self._open, self._is_going = self._open, None, False
        if opened:
            loop, sitting = opened
            try:
                loop.run(sitting.close())
            finally:
                loop.close()

    def _choose(self, options: Info) -> tuple[list[Template], int]:
        """The tasks in the order in which to try them, and the instance's seed."""
        if unknown := [key for key in options if key not in ("task", "instance")]:
            raise BadInput(f"reset has no option {unknown[0]!r}; it takes task and instance")
        templates = [self._plan.templates[place] for place in self.np_random.permutation(len(self.task_ids))]
        instance = options.get("instance", self.np_random.integers(2**31))
        if isinstance(instance, bool) or not hasattr(instance, "__index__"):
            raise BadInput(f"The instance {instance!r} is no seed; give a whole number")
        if "task" in options and not (templates := [each for each in templates if each.task.id == options["task"]]):
            why = self.left_out.get(str(options["task"]), f"{self._options.tasks} has no such task")
            raise BadInput(f"Task {options['task']!r} cannot be played ({why}); choose from env.unwrapped.task_ids")
        return templates, int(instance)

    def _end_unscored(self, unscored: Unscored) -> Stepped:
        self._is_going = False
        if self._options.unscored == "raise":
            raise unscored
        return self._observation(), math.nan, False, True, self._info(unscored)

    def _observation(self) -> Observation:
        if episode := self._episode:
            return observation_of(episode.instance.instruction, episode.screen, self._options)
        return observation_of("", Screen(), self._options)

    def _info(self, unscored: Unscored | None = None) -> Info:
        info: Info = {"unscored": unscored is not None}
        if episode := self._episode:
            info |= {"task": episode.instance.task.id, "instance": episode.instance.seed}
        if unscored:
            info |= {"outcome": Outcome.UNSCORED.value, "cause": unscored.cause.value, "reason": unscored.reason}
        return info
