#!/usr/bin/env python3
"""Downloads a small instruction-tuned model, and writes it as GGUF for llama-server.

Usage: fetch-small-model.py OUT.gguf [REPOSITORY]
Needs the packages gguf, huggingface_hub and numpy. The model must be of the SmolLM2 family.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy
from huggingface_hub import hf_hub_download

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"


def read_tensors(path):
    """Yields each tensor of a bfloat16 safetensors file, as float32."""
    data = Path(path).read_bytes()
    body = 8 + int.from_bytes(data[:8], "little")
    for name, entry in json.loads(data[8:body]).items():
        if name != "__metadata__":
            start, end = entry["data_offsets"]
            halves = numpy.frombuffer(data, numpy.uint16, (end - start) // 2, body + start)
            yield name, (halves.astype(numpy.uint32) << 16).view("f4").reshape(entry["shape"])


def interleave(weights, n_heads):
    """llama.cpp rotates neighbouring rows of a head, where the checkpoint rotates its halves."""
    return weights.reshape(n_heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def write_shape(writer, config):
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def write_tokenizer(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def write_tensors(writer, path, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, weights in read_tensors(path):
        kind = name.split(".")[-2]
        if kind in heads:
            weights = interleave(weights, heads[kind])
        form = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else None
        data = gguf.quants.quantize(weights, form) if form else weights
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), data, raw_dtype=form)


def main(output, repository=DEFAULT_REPOSITORY):
    for name in ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]:
        folder = Path(hf_hub_download(repository, name)).parent
    config = json.loads((folder / "config.json").read_text())
    writer = gguf.GGUFWriter(output, "llama")
    write_shape(writer, config)
    write_tokenizer(writer, folder)
    write_tensors(writer, folder / "model.safetensors", config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
