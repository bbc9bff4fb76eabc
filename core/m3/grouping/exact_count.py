import numpy as np

from m3.features.signals import unit
from m3.grouping.neighbours import membership


def into_count(signals, graph, judge, numbers, count):
    from scipy.cluster.hierarchy import fcluster, linkage

    if numbers.max() + 1 <= count:
        numbers = np.arange(len(numbers))
    centres = unit(membership(numbers) @ signals.gist)
    return np.unique(fcluster(linkage(centres, "ward"), count, "maxclust"), return_inverse=True)[1][
        numbers
    ]
