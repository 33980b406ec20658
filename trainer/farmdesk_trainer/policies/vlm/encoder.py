"""Between messages and a model's ids and pixels, by its own chat template and processor."""

import base64
import io
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL import Image
from torch import Tensor
from transformers import PROCESSOR_MAPPING, AutoConfig, AutoTokenizer

from farmdesk.errors import BadInput
from farmdesk.models.chat import Message, image_part, text_part
from farmdesk_trainer.config import TrainConfig
from farmdesk_trainer.policies.vlm.speech import Speech

_PART_OF_A_DIALECT = ("<|box_start|>", "<|box_end|>")


class Observation(NamedTuple):
    messages: Sequence[Message]
    """As they were sent, so with each screenshot as a PNG."""
    prompt_ids: tuple[int, ...] | None = None
    """As the sampler read them. A demonstration had no sampler."""


class Encoder:
    """Only `plain` may be called by two threads at once."""

    def __init__(self, config: TrainConfig, speech: Speech) -> None:
        self._sees_pixels = speech.sees_pixels
        self.processor: Any = (
            _still_processor(config)
            if speech.sees_pixels
            else AutoTokenizer.from_pretrained(config.model, trust_remote_code=False)
        )
        self.tokenizer: Any = self.processor.tokenizer if speech.sees_pixels else self.processor
        self.processor.chat_template = self.processor.chat_template or self.tokenizer.chat_template
        if not self.processor.chat_template:
            raise BadInput(f"Model {config.model} has no chat template; use its instruction-tuned form")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        added = self.tokenizer.added_tokens_decoder
        control = {at: each.content for at, each in added.items() if each.special}
        self.control_ids = frozenset(control)
        marks = (re.escape(each) for each in control.values() if each not in _PART_OF_A_DIALECT)
        self._control = re.compile("|".join(marks) or "(?!)")
        self._lead_in, self.end_id = self._frame_of_a_reply()
        if speech.sees_pixels and speech.dialect.in_pixels:
            self._check_unresized(config, speech.usual_size)

    def plain(self, messages: Sequence[Message]) -> list[Message]:
        """With text that spells a control token kept as text, and in a form that every sampler renders alike."""
        made: list[Message] = []
        for message in messages:
            content = message["content"]
            parts = [text_part(content)] if isinstance(content, str) else content
            if self._sees_pixels:
                content = [text_part(self._inert(part["text"])) if "text" in part else part for part in parts]
            else:
                content = self._inert("".join(part["text"] for part in parts))
            made.append({"role": message["role"], "content": content})
        return made

    def inputs(self, requests: Sequence[Sequence[Message]], padding_side: str) -> dict[str, Tensor]:
        """Of requests that are `plain`."""
        pictures = {"images": [_images(messages) for messages in requests]} if self._sees_pixels else {}
        texts = [self._rendered(messages, opening=True) for messages in requests]
        options = {"padding": True, "padding_side": padding_side, "add_special_tokens": False, "return_tensors": "pt"}
        return dict(self.processor(text=texts, **pictures, **options))

    def reply_ids(self, reply: str) -> tuple[int, ...]:
        return (*self.tokenizer.encode(self._lead_in + self._inert(reply), add_special_tokens=False), self.end_id)

    def text(self, ids: Sequence[int]) -> str:
        return str(self.tokenizer.decode(list(ids), skip_special_tokens=True, clean_up_tokenization_spaces=False))

    def _inert(self, text: str) -> str:
        return self._control.sub(lambda found: f"{found[0][0]} {found[0][1:]}", text)

    def _rendered(self, messages: Sequence[Message], *, opening: bool) -> str:
        if self._sees_pixels:
            messages = [
                {**message, "content": [part if "text" in part else {"type": "image"} for part in message["content"]]}
                for message in messages
            ]
        return str(self.processor.apply_chat_template(list(messages), tokenize=False, add_generation_prompt=opening))

    def _frame_of_a_reply(self) -> tuple[str, int]:
        """The space that the template puts before a reply, and the token with which it ends one."""
        asked, answered = self.plain([{"role": "user", "content": "?"}, {"role": "assistant", "content": "REPLY"}])
        before, _, after = self._rendered([asked, answered], opening=False).rpartition("REPLY")
        lead_in = before.removeprefix(self._rendered([asked], opening=True))
        ends = (each for each in self.tokenizer.encode(after, add_special_tokens=False) if each in self.control_ids)
        return lead_in if lead_in.isspace() else "", next(ends, self.tokenizer.eos_token_id)

    def _check_unresized(self, config: TrainConfig, size: tuple[int, int]) -> None:
        inputs = self.inputs([[{"role": "user", "content": [image_part(Image.new("RGB", size))]}]], "right")
        if "image_grid_thw" in inputs:
            _, height, width = (inputs["image_grid_thw"][0] * self.processor.image_processor.patch_size).tolist()
            if (width, height) != size:
                raise BadInput(
                    f"Model {config.model} would resize a screenshot of {size[0]}x{size[1]} to {width}x{height}, "
                    "so its points would miss; check the dialect, or set max_pixels within its processor's limits"
                )


def _still_processor(config: TrainConfig) -> Any:
    """The model's processor without its part for video, which alone needs torchvision."""
    whole: Any = PROCESSOR_MAPPING[type(AutoConfig.from_pretrained(config.model, trust_remote_code=False))]
    parts = [name for name in whole.get_attributes() if name != "video_processor"]
    still: Any = type(whole.__name__, (whole,), {"get_attributes": classmethod(lambda _: parts)})
    processor = still.from_pretrained(config.model, trust_remote_code=False)
    # SmolVLM would enlarge a screenshot that fits one tile, and cut it into ten.
    if (tile := getattr(processor.image_processor, "max_image_size", None)) and (
        config.max_pixels <= tile["longest_edge"] ** 2
    ):
        processor.image_processor.do_image_splitting = False
    return processor


def _images(messages: Sequence[Message]) -> list[Image.Image]:
    urls = (part["image_url"]["url"] for message in messages for part in message["content"] if "image_url" in part)
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB") for url in urls]
