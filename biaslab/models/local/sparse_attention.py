"""Attention for tokens of different sequences, which reads their keys and values where they lie.

In decoding each sequence has one new token. Copying its keys and values together would take a CPU
longer than using them, and a joint matrix of scores would be mostly masked away.
"""

import warnings
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

# torch says this once in a process, and nothing here is a user's to change.
warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta", module=__name__)


class SparseReading:
    """Which key each query head of each token reads. One serves all layers of the same kind."""

    def __init__(
        self, paths: Sequence[NDArray[np.int64]], pool_size: int, query_heads: int, key_heads: int
    ) -> None:
        """`paths` has the slots that each token may read."""
        # The pattern has a row for each token and query head, and a column for each slot and key
        # head. torch wants each row's columns in order.
        key_head = np.arange(query_heads)[:, None] // (query_heads // key_heads)
        columns = np.concatenate([(np.sort(path) * key_heads + key_head).ravel() for path in paths])
        lengths = np.repeat([len(path) for path in paths], query_heads)
        self._pattern = torch.sparse_csr_tensor(
            torch.from_numpy(np.concatenate([[0], lengths.cumsum()])),
            torch.from_numpy(columns),
            torch.zeros(len(columns), dtype=torch.float32),
            size=(len(lengths), pool_size * key_heads),
            check_invariants=False,
        )
        # The softmax needs rows of one length, so the scores are laid into a padded table.
        is_score = np.arange(lengths.max()) < lengths[:, None]
        self._places = torch.from_numpy(np.flatnonzero(is_score))
        self._table = torch.full(is_score.shape, -torch.inf, dtype=torch.float32)

    def attend(
        self, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scale: float
    ) -> torch.Tensor:
        """Keys and values are slots × heads × features. Queries and results have tokens first."""
        pattern = self._pattern
        scores = torch.sparse.sampled_addmm(
            pattern, queries.flatten(0, 1), keys.flatten(0, 1).T, alpha=scale
        )
        self._table.view(-1).scatter_(0, self._places, scores.values())
        weights = self._table.softmax(-1).view(-1).index_select(0, self._places)
        weighted_sums = torch.nn.functional.embedding_bag(
            pattern.col_indices(),
            values.flatten(0, 1),
            pattern.crow_indices(),
            mode="sum",
            per_sample_weights=weights,
            include_last_offset=True,
        )
        return weighted_sums.view(*queries.shape[:2], -1)
