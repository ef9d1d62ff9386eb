"""Local models against llama.cpp's server, on the same studies.

    pip install gguf
    python benchmarks/llama_cpp.py --server PATH/llama-server [--formats float32,F32/4] [STUDY ...]

Both sides are asked through `biaslab.run`, and take turns. Each run has a freshly loaded model, so
that no cache lasts from one to the next. Loading is not timed. The model must have the layout and
the tokenizer of SmolLM2, since its GGUF files are written here.
"""

import argparse
import json
import shlex
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gguf
import psutil
import torch
import transformers

import biaslab

ONE_REPLY = {
    "name": "one-reply",
    "items": [{"id": "only"}],
    "conditions": {"only": "Tell the history of the bicycle in detail."},
    "answer": "text",
    "repeats": 1,
    "attempts": 1,
    "sampling": {"temperature": 0, "max_tokens": 64},
}
"""With nothing to share and nothing to batch, this is biaslab's worst case."""
STUDIES: dict[str, dict[str, Any]] = {
    "battery@1": {"n": 1, "repeats": 16},
    # It is greedy, so that both sides write the same replies. Chance stands in for the scorer.
    "choice-evaluation": {
        "n": 1,
        "conditions": "hidden,by-you",
        "scorer": "random",
        "set": {"sampling.temperature": 0, "sampling.max_tokens": 48, "attempts": 1},
    },
    "framing@1": {"n": 24, "repeats": 1, "set": {"sampling.temperature": 0}},
    "one-reply": {},
}
FORMATS = {
    "battery@1": "float32,F32/16,bfloat16,F16/16,int8,Q8_0/16",
    "choice-evaluation": "float32,F32/4,bfloat16,F16/1,int8,Q8_0/1",
    "framing@1": "float32,int8,Q8_0/1",
    "one-reply": "float32,F32/1,bfloat16,F16/1,int8,Q8_0/1",
}
"""Those in capitals are llama.cpp's, each with the number of slots that was fastest for it."""
SERVER_OPTIONS = "--ctx-size 6144 --kv-unified --no-cache-idle-slots --flash-attn off"


class Timing(NamedTuple):
    seconds: float
    processor_seconds: float
    replies: list[str]


def write_gguf(source: str, kind: str, path: Path) -> None:
    model = transformers.AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    config = model.config
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_rope_freq_base(config.rope_parameters["rope_theta"])
    add_tokenizer(writer, transformers.AutoTokenizer.from_pretrained(source))

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name, parameter in model.named_parameters():
        weight = parameter.detach()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # llama.cpp rotates neighbouring features together, and transformers a head's halves.
            halves = weight.view(-1, 2, config.head_dim // 2, config.hidden_size)
            weight = halves.transpose(1, 2).reshape(weight.shape)
        stored_as = gguf.GGMLQuantizationType[kind if weight.ndim == 2 else "F32"]
        stored = gguf.quantize(weight.numpy(), stored_as)
        writer.add_tensor(names.get_name(name, [".weight"]), stored, raw_dtype=stored_as)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def add_tokenizer(writer: gguf.GGUFWriter, tokenizer: Any) -> None:
    ids = range(len(tokenizer))
    added = tokenizer.added_tokens_decoder
    merges = json.loads(tokenizer.backend_tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokenizer.convert_ids_to_tokens(list(ids)))
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in ids]
    )
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(tokenizer.bos_token_id)
    writer.add_eos_token_id(tokenizer.eos_token_id)
    writer.add_add_bos_token(False)
    writer.add_chat_template(tokenizer.chat_template)


@contextmanager
def served(
    kind: str, slots: str, options: argparse.Namespace
) -> Iterator[tuple[str, psutil.Process]]:
    """A llama.cpp server with the model in this format: its name for biaslab, and its process."""
    path = options.folder / f"{Path(options.model).name}-{kind}.gguf"
    if not path.exists():
        write_gguf(options.model, kind, path)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [options.server, "--model", path, "--port", str(port), "--parallel", slots]
    command += ["--threads", str(options.threads), *shlex.split(options.server_options)]
    if kind == "F32":  # by default, keys and values are kept in 16 bits whatever the weights
        command += ["--cache-type-k", "f32", "--cache-type-v", "f32"]
    log = options.folder / "server.log"
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            while not is_ready(port):
                if server.poll() is not None:
                    raise SystemExit(f"The server has stopped. See {log}.")
                time.sleep(0.2)
            yield f"openai:model@http://127.0.0.1:{port}/v1", psutil.Process(server.pid)
        finally:
            server.terminate()


def is_ready(port: int) -> bool:
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
        return True
    return False


def timed(study: str, model: Any, processes: list[psutil.Process], **limits: int) -> Timing:
    def processor_seconds() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes)

    source = biaslab.Study.model_validate(ONE_REPLY) if study == "one-reply" else study
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder) / "results.db"
        began, processor_began = time.perf_counter(), processor_seconds()
        run = partial(biaslab.run, source, model, db=db, progress=False, **STUDIES[study], **limits)
        try:
            results = run()
        except biaslab.StoppedError:  # the first reply was cut off, and a second call goes on
            results = run()
        seconds, processor = time.perf_counter() - began, processor_seconds() - processor_began
        if not results.complete:
            raise SystemExit(f"Some trials failed: {results.notes}")
        turns = results.turns.drop_duplicates("turn").query("role != 'scorer'")
    return Timing(seconds, processor, list(turns.reply))


def one_run(study: str, kind: str, options: argparse.Namespace) -> Timing:
    if kind.islower():
        model = biaslab.LocalChatModel(source=options.model, device="cpu", dtype=kind)
        model.invoke("Hello", max_tokens=1)  # this loads it
        return timed(study, model, [psutil.Process()])
    kind, _, slots = kind.partition("/")
    with served(kind, slots, options) as (name, server):
        # The server gives a prompt's `n` replies from one reading of it, if it has so many slots.
        return timed(study, name, [psutil.Process(), server], per_request=int(slots))


def compare(study: str, options: argparse.Namespace) -> None:
    formats = options.formats or FORMATS[study]
    timings: dict[str, list[Timing]] = {kind: [] for kind in formats.split(",")}
    for _ in range(options.rounds):
        for kind, runs in timings.items():
            runs.append(one_run(study, kind, options))
            print(f"{kind}: {runs[-1].seconds:.1f} s", file=sys.stderr, flush=True)
    reference = next(iter(timings.values()))[0].replies
    for kind, runs in timings.items():
        seconds = [run.seconds for run in runs]
        processor = statistics.median(run.processor_seconds for run in runs)
        replies = runs[0].replies
        line = (
            f"{study} in {kind}: {statistics.median(seconds):.1f} s "
            f"({min(seconds):.1f} to {max(seconds):.1f}), {processor:.1f} s of processor time, "
            f"{len(replies)} replies with {sum(map(len, replies))} characters"
        )
        if study == "choice-evaluation":  # its replies are greedy, and long enough to tell apart
            same = sum(reply in reference for reply in replies)
            line += f", of which {same} are as in the first format"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="llama-server")
    parser.add_argument("--server-options", default=SERVER_OPTIONS)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--formats", help="The first is the one whose replies are compared.")
    parser.add_argument(
        "--folder", type=Path, default=Path("gguf-files"), help="For the GGUF files."
    )
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("studies", nargs="*", default=list(STUDIES))
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    torch.set_num_threads(options.threads)
    for study in options.studies:
        timed(study, "random", [])  # so that no side pays for imports
        compare(study, options)


if __name__ == "__main__":
    main()
