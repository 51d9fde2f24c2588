"""The fan of boundaries lies round the fitted one."""

from dataclasses import replace

import numpy as np

from fisher_core import fit
from fisher_core.geometry.fan import boundary_fan
from fisher_core.geometry.plane import feature_plane


def test_the_fan_follows_the_temperature():
    y = np.arange(800) % 2
    X = np.random.default_rng(0).normal(size=(800, 2)) + np.outer(y, [3, 0])
    model = replace(fit(X, y, priors=[0.9, 0.1]), temperature=4.0)
    lines = boundary_fan(model, X, y, np.arange(800), feature_plane([0, 1], model.origin), (-9, 9, -1, 1))
    assert abs(model.posterior(lines.mean(axis=1)).mean(axis=0) - 0.5).max() < 0.02
