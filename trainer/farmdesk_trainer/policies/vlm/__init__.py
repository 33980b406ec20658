"""A Hugging Face vision-language model with LoRA, as a policy."""
