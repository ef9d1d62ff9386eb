"""`biaslab.check_device`."""

from biaslab.errors import InputError
from biaslab.interp.device_check.results import DeviceChecked, compared
from biaslab.models import names
from biaslab.models.local.options import INT8, Hardware
from biaslab.runtime.progress import ProgressBar

_SMALL_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


def check_device(
    model: str | None = None,
    *,
    device: str | None = None,
    dtype: str | None = None,
    progress: bool = True,
) -> DeviceChecked:
    """Run generation, attention and patching on a device and on the CPU, and compare the two.

    The CPU works in float32. The result's `passed` is False if the device is further from it than
    rounding explains. Nothing is stored.

    Args:
        model: An `hf:` model that fits in main memory in float32. By default SmolLM2-135M.
        device: By default the one that `run` would choose.
        dtype: The device's number format. By default the one that `run` would choose.
    """
    hardware = Hardware(device, dtype)
    if model is None:
        model = _SMALL_MODEL
    if not (isinstance(model, str) and model.startswith("hf:")):
        raise InputError("The check is for local chat models. Name one as hf:NAME.")
    _, int8_suffix = names.split_off_int8(model.removeprefix("hf:"))
    if int8_suffix or dtype == INT8:
        raise InputError(
            "The check includes attention and patching, which cannot run in int8. To see what int8 "
            "changes, run a study with both -m hf:NAME and -m hf:NAME@int8, and compare them."
        )
    name = names.respondent(model).name
    # This needs the `local` extra, for which the line above has checked.
    from biaslab.interp.device_check.checking import on_both, versions

    with ProgressBar(visible=progress) as bar:
        reference, checked = on_both(name.removeprefix("hf:"), hardware, bar.say)
    return compared(name, reference, checked, versions())
