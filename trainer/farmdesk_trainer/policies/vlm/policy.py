"""The learner's copy of a model: frozen weights, a LoRA adapter on its language model, and a value head."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from safetensors import SafetensorError
from torch import Tensor, nn
from transformers import AutoModelForCausalLM, AutoModelForImageTextToText
from transformers.modeling_layers import GradientCheckpointingLayer
from transformers.utils.logging import disable_progress_bar

from farmdesk.errors import BadInput, FarmDeskError
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.protocol import Demonstration, Evaluation, Example
from farmdesk_trainer.policies.vlm.encoder import Encoder, Observation
from farmdesk_trainer.policies.vlm.family import check_model, first_line
from farmdesk_trainer.policies.vlm.speech import Speech

_FIRST_VALUE = 0.1


def load_policy(config: TrainConfig) -> "ModelPolicy":
    """Blocks, and downloads a model that is not at hand."""
    check_model(config)
    device, speech = _device(config.device), Speech(config)
    kind: Any = AutoModelForImageTextToText if speech.sees_pixels else AutoModelForCausalLM
    disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        encoder = Encoder(config, speech)
        model, loading = kind.from_pretrained(
            config.model,
            dtype=torch.bfloat16 if precision_of(config) == "bf16" else torch.float32,
            device_map={"": device},
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
        )
    except (OSError, ValueError, KeyError, ImportError, SafetensorError) as error:
        raise BadInput(
            f"Model {config.model} could not be loaded ({first_line(error)}); "
            "check that it is whole, and a chat model that transformers has"
        ) from None
    if missing := sorted(loading["missing_keys"]):
        raise BadInput(f"Model {config.model} lacks weights, such as {missing[0]}; fetch it again")
    return ModelPolicy(model, encoder, speech, config)


def precision_of(config: TrainConfig) -> str:
    if config.precision != "auto":
        return config.precision
    return "fp32" if config.device == "cpu" or (config.device == "auto" and not torch.cuda.is_available()) else "bf16"


class ModelPolicy:
    """For one thread at a time."""

    by_token = True

    def __init__(self, model: Any, encoder: Encoder, speech: Speech, config: TrainConfig) -> None:
        self.encoder, self.speech, self._config = encoder, speech, config
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(config.seed)
            self.model: Any = get_peft_model(model, _lora(model, config.lora_rank)).eval()
        if config.gradient_checkpointing:
            _checkpoint_layers(model)
        width = model.get_output_embeddings().in_features
        value = nn.Linear(width, 1, device=model.device, dtype=torch.float32)
        nn.init.zeros_(value.weight)
        nn.init.constant_(value.bias, _FIRST_VALUE)
        # A few of a language model's features are hundreds of times the rest.
        self.critic = nn.Sequential(nn.LayerNorm(width, elementwise_affine=False), value)
        self.adapter: dict[str, nn.Parameter] = {
            name: each for name, each in self.model.named_parameters() if each.requires_grad
        }
        self._learning = self.adapter | dict(self.critic.named_parameters("critic"))

    def evaluate(self, observations: Sequence[Observation], ids: Sequence[tuple[int, ...]]) -> Evaluation:
        choices, chosen, states = self._read(observations, ids)
        with torch.set_grad_enabled(torch.is_grad_enabled() and self._config.entropy_weight > 0):
            entropies = -(choices.exp() * choices).sum(-1)
        return Evaluation(chosen.cpu(), entropies.cpu(), self.critic(states.float())[:, 0].cpu())

    def base_log_probs(self, observations: Sequence[Observation], ids: Sequence[tuple[int, ...]]) -> Tensor:
        with torch.no_grad(), self.model.disable_adapter():
            return self._read(observations, ids)[1].cpu()

    def examples(self, demonstration: Demonstration) -> list[Example]:
        made: list[Example] = []
        for messages, reply in self.speech.replay(demonstration):
            if len(ids := self.encoder.reply_ids(reply)) > self._config.max_tokens:
                break
            made.append((Observation(self.encoder.plain(messages)), ids))
        return made

    def parameters(self) -> Iterator[nn.Parameter]:
        return iter(self._learning.values())

    def state_dict(self) -> dict[str, Any]:
        return {name: each.detach().to("cpu", copy=True) for name, each in self._learning.items()}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        shapes = {name: each.shape for name, each in self._learning.items()}
        if {name: each.shape for name, each in state_dict.items()} != shapes:
            raise BadInput(
                f"The checkpoint does not fit model {self._config.model} at lora_rank {self._config.lora_rank}; "
                "use the model and the rank that it was trained with"
            )
        with torch.no_grad():
            for name, each in self._learning.items():
                each.copy_(state_dict[name])

    def write_adapter(self, folder: Path) -> None:
        self.model.save_pretrained(str(folder), save_embedding_layers=False)

    def _read(
        self, observations: Sequence[Observation], ids: Sequence[tuple[int, ...]]
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities by token and choice, those of the ids by token, and each prompt's last hidden state."""
        inputs = self.encoder.inputs([each.messages for each in observations], "right")
        lengths = inputs["attention_mask"].sum(1).tolist()
        for observation, row, length in zip(observations, inputs["input_ids"], lengths, strict=True):
            self._check_prompt(observation.prompt_ids, tuple(row[:length].tolist()))
        shape, room = inputs["input_ids"].shape, max(map(len, ids))
        for name, tensor in inputs.items():
            if tensor.shape == shape:
                inputs[name] = nn.functional.pad(tensor, (0, room))
        rows = [row for row, reply in enumerate(ids) for _ in reply]
        columns = torch.tensor([at + n for at, reply in zip(lengths, ids, strict=True) for n in range(len(reply))])
        sampled = [each for reply in ids for each in reply]
        inputs["attention_mask"][rows, columns] = 1
        embedded = inputs["input_ids"].clone()
        embedded[rows, columns] = torch.tensor(sampled)
        # The model looks for image placeholders in its input ids. One in a reply is only a token, as it was when it
        # was sampled: so the model is shown an end token there, and its embedding layer gets the real one.
        shown = [self.encoder.end_id if each in self.encoder.control_ids else each for each in sampled]
        inputs["input_ids"][rows, columns] = torch.tensor(shown)
        device, states = self.model.device, []

        def only_replies(_: nn.Module, given: tuple[Tensor]) -> Tensor:
            states.append(given[0][range(len(ids)), [length - 1 for length in lengths]])
            return given[0][rows, columns - 1][None]

        with (
            self.model.get_input_embeddings().register_forward_pre_hook(lambda *_: embedded.to(device)),
            self.model.get_output_embeddings().register_forward_pre_hook(only_replies),
        ):
            logits = self.model(**{name: each.to(device) for name, each in inputs.items()}, use_cache=False).logits
        choices = (logits[0].float() / self._config.temperature).log_softmax(-1)
        return choices, choices[range(len(sampled)), sampled], states[0]

    def _check_prompt(self, sampled: tuple[int, ...] | None, own: tuple[int, ...]) -> None:
        if sampled is not None and sampled != own:
            at = next((at for at, pair in enumerate(zip(sampled, own, strict=False)) if pair[0] != pair[1]), None)
            where = "" if at is None else f", which differ from token {at + 1} on"
            raise FarmDeskError(
                f"The sampler read a prompt as {len(sampled)} tokens and the learner as {len(own)}{where}; "
                f"serve {self._config.model} with its own chat template and image settings"
            )


def _device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    device = torch.device(name)
    if device.type == "cuda" and (device.index or 0) >= (count := torch.cuda.device_count()):
        raise BadInput(f"There is no device {name}, as torch sees {count} GPUs; set device to auto, or to one of those")
    return device


def _lora(model: Any, rank: int) -> LoraConfig:
    """For each linear layer of the language model. vLLM would skip one in the vision tower."""
    decoder = model.get_decoder()
    prefix = next(name for name, module in model.named_modules() if module is decoder)
    kinds = {name.rpartition(".")[2] for name, module in decoder.named_modules() if isinstance(module, nn.Linear)}
    targets = rf"{re.escape(prefix)}\..*\.({'|'.join(sorted(kinds))})"
    return LoraConfig(r=rank, lora_alpha=2 * rank, lora_dropout=0, target_modules=targets)


def _checkpoint_layers(model: Any) -> None:
    # Its successor is not in every release of transformers 5.
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        model.gradient_checkpointing_enable(gradient_checkpointing_kwargs={"use_reentrant": False})
    # That would have gradients run through the frozen vision tower.
    model.disable_input_require_grads()
    # A layer checkpoints only while it is training. Its parts are not told so, which keeps their dropout off.
    for module in model.get_decoder().modules():
        module.training = isinstance(module, GradientCheckpointingLayer)
