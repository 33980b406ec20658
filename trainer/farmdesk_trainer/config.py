"""A training run's settings. Free of torch, so that the desk can import it."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class TrainConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    tasks: str = Field("starter", title="Tasks", description="A task set, or a YAML file.")
    phones: str = Field("sim:64", title="Phones", description="sim:N for new simulators, or ids with commas between.")
    algorithm: Literal["ppo", "grpo"] = Field(
        "ppo", title="Algorithm", description="PPO learns a critic; GRPO compares tries from one start."
    )
    minutes: float = Field(5, gt=0, title="Minutes", description="Warm start and RL, without the held-out tests.")
    seed: int = Field(0, ge=0, lt=2**32, title="Seed", description="Sets the first weights and the tasks drawn.")
    warm_start_updates: int = Field(
        10, ge=0, title="Warm start updates", description="Imitation of the tasks' solutions before RL. 0 for none."
    )
    shaping: float = Field(
        0.2, ge=0, le=0.5, title="Shaping", description="Most credit for nearing the goal's screen. Success earns 1."
    )
    start_from: str = Field(
        "", title="Start from", description="RUN or RUN@UPDATE, whose weights replace the warm start."
    )
    train_phases: bool = Field(
        True, title="Train on phases", description="Also learn from the agent's steps of setup and teardown."
    )
    warm_start_demos: int = Field(
        1, ge=1, le=1000, title="Warm start demos", description="Solutions shown for each wording."
    )
    learning_rate: float = Field(3e-4, gt=0, title="Learning rate", description="Falls to a tenth by the end.")
    batch_steps: int = Field(768, ge=1, title="Batch steps", description="Steps gathered for each update.")
    minibatch_steps: int = Field(256, ge=1, title="Minibatch steps", description="Steps in each gradient step.")
    epochs: int = Field(2, ge=1, title="Epochs", description="Passes over each batch.")
    clip: float = Field(0.2, gt=0, lt=1, title="Clip", description="How far one update may move a probability.")
    gamma: float = Field(0.97, gt=0, le=1, title="Gamma", description="PPO's discount for each step.")
    gae_lambda: float = Field(0.9, ge=0, le=1, title="GAE lambda", description="Lower trusts the critic more.")
    entropy_weight: float = Field(0.005, ge=0, title="Entropy weight", description="Pay for keeping choices open.")
    value_weight: float = Field(1, ge=0, title="Value weight", description="The critic's share of PPO's loss.")
    group_size: int = Field(8, ge=2, title="Group size", description="GRPO's tries from each start.")
    max_staleness: int = Field(
        6, ge=0, title="Most staleness", description="Updates that may pass between a step and learning from it."
    )
    held_out_instances: int = Field(20, ge=1, title="Held-out instances", description="Played a task in each test.")
    keep_every: int = Field(500, ge=1, title="Keep every", description="One in this many episodes keeps its frames.")
    checkpoint_seconds: float = Field(15, gt=0, title="Checkpoint seconds", description="Time between checkpoints.")
    keep_checkpoints: int = Field(5, ge=1, title="Checkpoints kept", description="The latest, and the one before RL.")
