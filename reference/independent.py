"""Draws independent.csv, whose columns suit amp, and prints its rows of fits.csv."""

import numpy as np
from sklearn.linear_model import ElasticNet

random = np.random.default_rng(1)
X = random.standard_normal((100, 40)).round(2)
y = (X[:, :8] @ random.standard_normal(8) + 0.5 * random.standard_normal(100)).round(2)
header = ",".join([*(f"x{j + 1}" for j in range(40)), "y"])
np.savetxt("independent.csv", np.c_[X, y], "%.2f", ",", header=header, comments="")

Z = (X - X.mean(0)) / X.std(0)
for penalty, share, strength in [("ridge", 0, 0.1), ("lasso", 1, 0.05), ("elastic-net:l1-ratio=0.5", 0.5, 0.2)]:
    fit = ElasticNet(alpha=strength, l1_ratio=share, tol=1e-14, max_iter=100_000).fit(Z, y)
    b = fit.coef_
    objective = np.mean((y - fit.predict(Z)) ** 2) / 2 + strength * (share * abs(b).sum() + (1 - share) * b @ b / 2)
    print(f"independent.csv,y,squared,{penalty},{strength},{objective:.10g},{np.count_nonzero(b)}")
