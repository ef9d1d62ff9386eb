"""Small models with random weights, in each layout that attention must handle."""

import torch
import transformers

SMALL = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4, "vocab_size": 49152}
GROUPED = SMALL | {"intermediate_size": 32, "num_key_value_heads": 2, "initializer_range": 0.3}
LAYOUTS = {
    "llama": lambda: transformers.LlamaConfig(**GROUPED),
    "mistral": lambda: transformers.MistralConfig(**GROUPED, sliding_window=7),
    "qwen2": lambda: transformers.Qwen2Config(
        **GROUPED, use_sliding_window=True, sliding_window=5, max_window_layers=1
    ),
    "gpt2": lambda: transformers.GPT2Config(
        **SMALL, initializer_range=0.3, scale_attn_by_inverse_layer_idx=True
    ),
}


def tiny_model(layout="llama", seed=0):
    torch.manual_seed(seed)
    return transformers.AutoModelForCausalLM.from_config(
        LAYOUTS[layout](), attn_implementation="eager"
    ).eval()
