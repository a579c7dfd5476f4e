"""Average-link clustering with a limit on a group's size, in many tables at once."""

import numpy as np

from kb.util.arrays import Floats, Ints, pairs_within


def link(similarities: Floats, thresholds: Floats, limit: int) -> Ints:
    """Return, for each item of each table, the first item of its group.

    The two groups with the highest mean similarity merge, while that is above the table's threshold and
    they hold at most `limit` items together. Each round merges all the groups that are each other's nearest.
    """
    tables = similarities.copy()
    count, width, _ = tables.shape
    tables[:, np.arange(width), np.arange(width)] = -np.inf
    rows, bars = tables.reshape(count * width, width), thresholds.repeat(width)
    size = np.ones(len(rows), rows.dtype)
    open_, group, partner = np.tile(np.arange(len(rows)), (3, 1))
    while len(open_):
        nearest = rows.take(open_, axis=0).argmax(axis=1)
        partner[open_] = open_ - open_ % width + nearest
        open_ = open_[rows[open_, nearest] > bars[open_]]  # Merging brings no group nearer to another.
        kept = open_[(partner[partner[open_]] == open_) & (open_ < partner[open_])]
        if not len(kept):
            break
        gone = partner[kept]
        table, here, there = kept // width, kept % width, gone % width
        merged = size[kept] + size[gone]
        share = size[kept] / merged
        means = rows[kept] * share[:, None] + rows[gone] * (1 - share[:, None])
        one, other = pairs_within(table)
        among = means[one, here[other]] * share[other] + means[one, there[other]] * (1 - share[other])
        means[one, here[other]] = means[other, here[one]] = among
        size[kept] = merged
        means[merged[:, None] + size.reshape(count, width)[table] > limit] = -np.inf
        rows[kept] = tables[table, :, here] = means
        rows[gone] = tables[table, :, there] = -np.inf
        group[gone] = kept
    while (group != (root := group[group])).any():
        group = root
    groups: Ints = group.reshape(count, width) % width
    return groups
