"""Tiny random models, built from a config with nothing downloaded."""

import torch
from tokenizers import AddedToken, Tokenizer, decoders, models, pre_tokenizers
from transformers import (
    AutoModelForCausalLM,
    AutoModelForImageTextToText,
    GenerationConfig,
    LlamaConfig,
    PreTrainedTokenizerFast,
    Qwen2_5_VLConfig,
    Qwen2VLConfig,
    Qwen2VLImageProcessorPil,
    Qwen3VLConfig,
)

from farmdesk_trainer.config import TrainConfig

NAMES = {"qwen2.5-vl": "Qwen2.5-VL-tiny", "qwen3-vl": "Qwen3-VL-tiny", "qwen2-vl": "Qwen2-VL-tiny", "text": "text-tiny"}
CONTROL = [
    *("<|endoftext|>", "<|im_start|>", "<|im_end|>", "<|box_start|>", "<|box_end|>"),
    *("<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"),
]
TEMPLATE = (
    "{% for message in messages %}<|im_start|>{{ message.role }}{{ '\\n' }}"
    "{% if message.content is string %}{{ message.content }}{% else %}{% for part in message.content %}"
    "{% if part.type == 'text' %}{{ part.text }}{% else %}<|vision_start|><|image_pad|><|vision_end|>{% endif %}"
    "{% endfor %}{% endif %}<|im_end|>{{ '\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant{{ '\\n' }}{% endif %}"
)
WIDTH = 32


def tokenizer(phrases=()):
    """A token for each byte, and one for each phrase."""
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    inner = Tokenizer(models.BPE({letter: at for at, letter in enumerate(alphabet)}, []))
    inner.pre_tokenizer, inner.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    inner.add_special_tokens(CONTROL)
    inner.add_tokens([AddedToken(phrase, normalized=False) for phrase in phrases])
    return PreTrainedTokenizerFast(
        tokenizer_object=inner, eos_token="<|im_end|>", pad_token="<|endoftext|>", chat_template=TEMPLATE
    )


def layout(family, words):
    ids = dict(zip(CONTROL, words.convert_tokens_to_ids(CONTROL), strict=True))
    text = {
        "vocab_size": len(words),
        "hidden_size": WIDTH,
        "intermediate_size": 2 * WIDTH,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "bos_token_id": None,
        "eos_token_id": words.eos_token_id,
        # Large enough for a reply to depend on the picture and on positions.
        "initializer_range": 0.2,
        # Which the policy must keep off.
        "attention_dropout": 0.5,
    }
    if family == "text":
        return LlamaConfig(**text)
    text["rope_parameters"] = {"rope_type": "default", "rope_theta": 10_000.0, "mrope_section": [4, 2, 2]}
    marks = {
        "image_token_id": ids["<|image_pad|>"],
        "video_token_id": ids["<|video_pad|>"],
        "vision_start_token_id": ids["<|vision_start|>"],
        "vision_end_token_id": ids["<|vision_end|>"],
    }
    if family == "qwen2-vl":
        vision = {"depth": 1, "num_heads": 2, "embed_dim": 16, "hidden_size": WIDTH}
        return Qwen2VLConfig(text_config=text, vision_config=vision, **marks)
    vision = {"depth": 1, "num_heads": 2, "hidden_size": 16, "intermediate_size": 16, "out_hidden_size": WIDTH}
    if family == "qwen2.5-vl":
        return Qwen2_5_VLConfig(text_config=text, vision_config=vision | {"fullatt_block_indexes": [0]}, **marks)
    vision |= {"deepstack_visual_indexes": [0], "num_position_embeddings": 16}
    return Qwen3VLConfig(text_config=text | {"head_dim": 16}, vision_config=vision, **marks)


def build(parent, family="qwen3-vl", phrases=(), seed=0):
    """Returns the model's folder, whose name tells its dialect."""
    folder, words = parent / NAMES[family], tokenizer(phrases)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        model = (AutoModelForCausalLM if family == "text" else AutoModelForImageTextToText).from_config(
            layout(family, words)
        )
    # As real models ship them. A sampler must heed none of it.
    model.generation_config = GenerationConfig(
        do_sample=True, top_k=1, top_p=0.001, temperature=0.1, repetition_penalty=1.5, eos_token_id=words.eos_token_id
    )
    model.save_pretrained(folder)
    words.save_pretrained(folder)
    if family != "text":
        size = {"shortest_edge": 56 * 56, "longest_edge": 16384 * 28 * 28}
        Qwen2VLImageProcessorPil(patch_size=model.config.vision_config.patch_size, size=size).save_pretrained(folder)
    return folder


def settings(folder, **more):
    """With a short prompt, small screenshots and short replies."""
    given = {"model": str(folder), "prompt": "{instruction}", "max_pixels": 20_000, "max_tokens": 8, "lora_rank": 4}
    return TrainConfig(**given | {"device": "cpu"} | more)
