"""Writes scikit-learn.csv from data.csv. Run it in this folder: python scikit_learn.py"""
from itertools import product

import numpy as np
from sklearn import linear_model as lm
from sklearn.kernel_ridge import KernelRidge
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

data = np.genfromtxt("data.csv", delimiter=",", names=True)
x = np.column_stack([data[f"x{j}"] for j in range(1, 5)])
tight = dict(tol=1e-13, max_iter=10**6)
models = {
    "Lasso": ("gaussian", lm.Lasso(0.3, **tight)),
    "ElasticNet": ("gaussian", lm.ElasticNet(0.3, l1_ratio=0.4, **tight)),
    "Ridge": ("gaussian", lm.Ridge(20)),
    "LogisticRegression": ("binomial", lm.LogisticRegression(C=0.2, l1_ratio=0.4, solver="saga", random_state=0, **tight)),
    "SVC": ("binomial", SVC(kernel="linear", C=0.2, tol=1e-12)),
    "PoissonRegressor": ("poisson", lm.PoissonRegressor(alpha=0.3, solver="newton-cholesky", **tight)),
    "QuantileRegressor": ("gaussian", lm.QuantileRegressor(quantile=0.73, alpha=0.03)),
    "TweedieRegressor": ("poisson", lm.TweedieRegressor(power=1.3, alpha=0.3, solver="newton-cholesky", **tight)),
    "GammaRegressor": ("fold", lm.GammaRegressor(alpha=0.3, solver="newton-cholesky", **tight)),
    "SVR": ("gaussian", SVR(kernel="linear", C=0.2, epsilon=0.8, tol=1e-12)),
    "KernelRidge": ("gaussian", KernelRidge(alpha=2, kernel="rbf", gamma=0.02)),
}

with open("scikit-learn.csv", "w") as out:
    print("model,target,intercept,standardize,weights,row1,row2,row3,row4,row5", file=out)
    for name, *flags in product(models, *[[False, True]] * 3):
        intercept, standardize, weights = flags
        target, model = models[name]
        if "fit_intercept" in model.get_params():
            model.set_params(fit_intercept=intercept)
        elif intercept != (name in ("SVC", "SVR")):
            continue
        w = data["w"].copy() if weights else None
        z = StandardScaler(with_mean=intercept).fit(x, sample_weight=w).transform(x) if standardize else x
        model.fit(z, data[target], sample_weight=w)
        link = model.predict(z) if name == "KernelRidge" else z @ model.coef_.ravel() + model.intercept_
        print(name, target, *(str(flag).upper() for flag in flags), *(f"{v:.10g}" for v in link[:5]), sep=",", file=out)
