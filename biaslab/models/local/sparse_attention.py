"""Attention for tokens of different sequences, which reads their keys and values where they lie.

In decoding each sequence has one new token. Copying its keys and values together would take a CPU
longer than using them, and a joint matrix of scores would be mostly masked away.

Each sum runs in the order of the token's own sequence, so its rounding depends on no other token.
"""

import math
import warnings
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray

# torch says this once in a process, and nothing here is a user's to change.
warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta", module=__name__)

_ROW_MULTIPLE = 64
"""Padding to whole vectors makes a softmax add in the same order, however long the padding is."""


class SparseReading:
    """Which key each query head of each token reads. One serves all layers of the same kind."""

    def __init__(
        self, paths: Sequence[NDArray[np.int64]], pool_size: int, query_heads: int, key_heads: int
    ) -> None:
        """`paths` has the slots that each token may read."""
        # There is a row for each token and query head, and a column for each slot and key head.
        key_head = np.arange(query_heads)[:, None] // (query_heads // key_heads)
        lengths = np.repeat([len(path) for path in paths], query_heads)
        # The softmax needs rows of one length, so the scores are laid into a padded table.
        width = math.ceil(lengths.max() / _ROW_MULTIPLE) * _ROW_MULTIPLE
        self._table = torch.full((len(lengths), width), -torch.inf, dtype=torch.float32)
        row_starts = np.arange(len(lengths)).reshape(len(paths), query_heads, 1) * width

        columns, places, sorted_columns, sorted_places = [], [], [], []
        for path, starts in zip(paths, row_starts, strict=True):
            order = np.argsort(path)  # a sparse matrix must have each row's columns in order
            columns.append(path * key_heads + key_head)
            places.append(starts + np.arange(len(path)))
            sorted_columns.append(path[order] * key_heads + key_head)
            sorted_places.append(starts + order)
        self._columns = _flat(columns)
        self._places = _flat(places)
        self._sorted_places = _flat(sorted_places)
        self._pattern = torch.sparse_csr_tensor(
            torch.from_numpy(np.concatenate([[0], lengths.cumsum()])),
            _flat(sorted_columns),
            torch.zeros(len(self._columns), dtype=torch.float32),
            size=(len(lengths), pool_size * key_heads),
            check_invariants=False,
        )

    def attend(
        self, queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, scale: float
    ) -> torch.Tensor:
        """Keys and values are slots × heads × features. Queries and results have tokens first."""
        scores = torch.sparse.sampled_addmm(
            self._pattern, queries.flatten(0, 1), keys.flatten(0, 1).T, alpha=scale
        )
        self._table.view(-1).scatter_(0, self._sorted_places, scores.values())
        weights = self._table.softmax(-1).view(-1).index_select(0, self._places)
        weighted_sums = torch.nn.functional.embedding_bag(
            self._columns,
            values.flatten(0, 1),
            self._pattern.crow_indices(),
            mode="sum",
            per_sample_weights=weights,
            include_last_offset=True,
        )
        return weighted_sums.view(*queries.shape[:2], -1)


def _flat(parts: list[NDArray[np.int64]]) -> torch.Tensor:
    return torch.from_numpy(np.concatenate([part.ravel() for part in parts]))
