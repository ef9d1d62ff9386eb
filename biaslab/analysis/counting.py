"""Counts, sums and means within groups, on plain arrays.

A label is a whole number from 0 that says which unit, cell or person an entry belongs to. These do
the work of pandas' `groupby`, at a speed that allows thousands of simulated experiments.
"""

import numpy as np
import pandas as pd

from biaslab.analysis.intervals import Floats, Ints

NO_LABEL = -1


def labels_of(column: "pd.Series[str]") -> Ints:
    """Number a column's values from 0, in order of appearance. A missing value gets NO_LABEL."""
    labels, _ = pd.factorize(np.asarray(column))
    return np.asarray(labels)


def combinations(first: Ints, *others: Ints) -> Ints:
    """One label for each combination of labels that occurs, from 0 and with no gaps.

    Units [0, 0, 5, 5] and cells [0, 1, 1, 1] give [0, 1, 2, 2].
    """
    # Each array gives one digit of the key, in a base that is above its greatest label.
    key = first.astype(np.int64)
    for labels in others:
        base = int(labels.max(initial=0)) + 1
        key = key * base + labels
    return without_gaps(key)


def without_gaps(labels: Ints) -> Ints:
    """Number the labels anew from 0, in the same order: [7, 2, 7] gives [1, 0, 1]."""
    _, renumbered = np.unique(labels, return_inverse=True)
    return renumbered


def count_distinct(labels: Ints) -> int:
    return len(np.unique(labels))


def group_sums(groups: Ints, values: Floats) -> Floats:
    """For each group, the sum of its values."""
    return np.asarray(np.bincount(groups, weights=values), dtype=float)


def group_means(groups: Ints, values: Floats) -> Floats:
    """For each group, the mean of its values. The groups' labels must have no gaps."""
    return group_sums(groups, values) / np.bincount(groups)


def first_in_groups(groups: Ints) -> Ints:
    """For each group, the position of its first entry."""
    _, positions = np.unique(groups, return_index=True)
    return positions


def size_of_own_group(groups: Ints) -> Ints:
    """For each entry, how many entries its group has: [0, 0, 1] gives [2, 2, 1]."""
    return np.bincount(groups)[groups]


def sum_of_own_group(groups: Ints, values: Floats) -> Floats:
    """For each entry, the sum of the values in its group."""
    return group_sums(groups, values)[groups]


def distinct_in_own_group(groups: Ints, labels: Ints) -> Floats:
    """For each entry, how many different labels its group has.

    Groups [0, 0, 0, 1] and labels [4, 4, 9, 4] give [2, 2, 2, 1].
    """
    # A label that occurs n times in a group counts 1/n each time, and so 1 in all.
    occurrences = size_of_own_group(combinations(groups, labels))
    return np.rint(sum_of_own_group(groups, 1 / occurrences))
