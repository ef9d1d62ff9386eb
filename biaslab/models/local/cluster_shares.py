"""Dividing a Ray cluster among workers, and its workers among models."""

import math
from typing import NamedTuple

_CPUS_PER_WORKER = 4


class Share(NamedTuple):
    """What one worker reserves of the cluster, and how many threads it computes with."""

    cpus: float
    gpus: float
    threads: int


def shares_of_one_model(node_resources: list[dict[str, float]], models: int) -> list[Share]:
    """The workers of one model, such that so many models all have room for theirs."""
    shares = sorted(_shares_of_whole_cluster(node_resources), reverse=True)
    if not shares:
        return []
    if len(shares) >= models:
        # Of each group of as many shares as there are models, the smallest suits them all.
        return shares[models - 1 :: models]
    smallest = shares[-1]
    parts = math.ceil(models / len(shares))
    threads = max(1, smallest.threads // parts)
    return [Share(_part_of(smallest.cpus, parts), _part_of(smallest.gpus, parts), threads)]


def _part_of(amount: float, parts: int) -> float:
    """Ray takes a fraction only below 1. Rounding down lets all the parts fit in the whole."""
    if amount >= parts:
        return amount // parts
    return math.floor(100 * amount / parts) / 100


def _shares_of_whole_cluster(node_resources: list[dict[str, float]]) -> list[Share]:
    """There is a worker for each GPU. With no GPU, each node's CPUs are divided among workers."""
    gpus = int(sum(resources.get("GPU", 0) for resources in node_resources))
    if gpus:
        # The GPU does the work. With no CPU reserved, a worker fits on any node that has a GPU.
        return [Share(cpus=0, gpus=1, threads=1)] * gpus
    shares = []
    for resources in node_resources:
        cpus = int(resources.get("CPU", 0))
        if cpus:
            worker_count = max(1, cpus // _CPUS_PER_WORKER)
            cpus_each = cpus // worker_count
            shares += [Share(cpus=cpus_each, gpus=0, threads=cpus_each)] * worker_count
    return shares
