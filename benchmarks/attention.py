"""The time and extra memory of keeping the last token's attention, against `output_attentions`.

    python benchmarks/attention.py [--model NAME] [--rounds 3]

Each measurement has a process of its own, and the two methods take turns. Extra memory is the peak
over what the loaded model holds: resident memory on Linux, or allocated memory on CUDA.
"""

import argparse
import json
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median


def status(field: str) -> int:
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024


def measure(source: str, method: str, length: int) -> dict[str, float]:
    import torch
    import transformers

    from biaslab.interp import kernel

    device = "cuda" if torch.cuda.is_available() else "cpu"
    loader = transformers.AutoModelForCausalLM
    model = loader.from_pretrained(source, dtype=torch.float32, attn_implementation="eager").to(
        device
    )
    ids = torch.randint(10, 40_000, (length,), generator=torch.Generator().manual_seed(0)).tolist()

    def once(ids: list[int]) -> None:
        if method == "rows":
            kernel.read(model, [kernel.Probe(ids, len(ids) - 1)])
            return
        with torch.inference_mode():
            given = torch.tensor([ids], device=device)
            layers = model(
                given, output_attentions=True, use_cache=False, logits_to_keep=1
            ).attentions
            torch.stack([layer[0, :, -1] for layer in layers]).cpu()

    once(ids[:32])
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = torch.cuda.memory_allocated() if device == "cuda" else status("VmRSS")
    began = time.perf_counter()
    once(ids)
    seconds = time.perf_counter() - began
    peak = torch.cuda.max_memory_allocated() if device == "cuda" else status("VmHWM")
    return {"seconds": seconds, "megabytes": (peak - before) / 1e6}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.one:
        print(json.dumps(measure(options.model, options.one[0], int(options.one[1]))))
        return
    found: dict[tuple[str, int], list[dict[str, float]]] = {}
    cases = [("eager", 2048), ("rows", 2048)] * options.rounds + [("rows", 4096), ("rows", 8192)]
    for method, length in cases:
        line = [sys.executable, __file__, "--model", options.model, "--one", method, str(length)]
        done = subprocess.run(line, capture_output=True, text=True, check=True)
        found.setdefault((method, length), []).append(json.loads(done.stdout))
    for (method, length), runs in found.items():
        seconds, megabytes = (
            median(run[name] for run in runs) for name in ("seconds", "megabytes")
        )
        print(f"{method}, {length} tokens: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
