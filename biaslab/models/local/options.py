"""Where and how a local model runs. This imports no torch, so options are checked quickly."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from biaslab.errors import InputError, unknown

INT8 = "int8"
INT8_SUFFIX = "@int8"
"""A model in 8 bits is another respondent, whose name ends in this."""
DTYPES = ("float32", "bfloat16", "float16", INT8)
BATCH_SIZE = 64
BATCH_TOKENS = 16_384
_DEVICE = re.compile(r"auto|cpu|mps|(cuda|xpu)(:\d+)?")


@dataclass(frozen=True)
class Hardware:
    """What a caller asks for with `device` and `dtype`. None leaves the choice to biaslab."""

    device: str | None = None
    dtype: str | None = None

    def __post_init__(self) -> None:
        if self.device is not None and not _DEVICE.fullmatch(self.device):
            raise InputError(
                f"Unknown device '{self.device}'. Write cpu, cuda, cuda:1, mps, or auto to spread "
                "a model over several GPUs."
            )
        if self.dtype not in (None, *DTYPES):
            raise unknown("dtype", self.dtype, DTYPES)


ANY_HARDWARE = Hardware()


class EngineOptions(NamedTuple):
    """But for the last, these are the fields of `LocalChatModel` with the same names."""

    source: str
    device: str | None = None
    dtype: str | None = None
    batch_size: int = BATCH_SIZE
    batch_tokens: int = BATCH_TOKENS
    ray: str | None = None
    models_on_cluster: int = 1
    """How many models, with this one, are on the Ray cluster at the same time."""
