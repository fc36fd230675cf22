import pickle

import joblib
import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import onsager


def exceptions(estimator):
    if estimator.lam is not None:
        return {}
    reason = "A row is held out with all its weight, and its copies are held out one by one."
    return {
        "check_sample_weight_equivalence_on_dense_data": reason,
        "check_sample_weight_equivalence_on_sparse_data": reason,
    }


@parametrize_with_checks(
    [
        onsager.Regressor(),
        onsager.Classifier(),
        onsager.KernelRegressor(),
        onsager.KernelClassifier(),
        onsager.Regressor(penalty="ridge", lam=0.01),
        onsager.Classifier(penalty="ridge", lam=0.01, tolerance=1e-12),
    ],
    expected_failed_checks=exceptions,
)
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_a_grid_search_in_other_processes_agrees_with_one_here():
    X, y = make_classification(200, 8, random_state=0)
    pipeline = make_pipeline(StandardScaler(), onsager.Classifier())
    grid = {"classifier__lam": [0.001, 0.3], "classifier__penalty": ["ridge", "lasso"]}
    here, there = (
        GridSearchCV(pipeline, grid, cv=3, scoring="neg_log_loss", n_jobs=jobs).fit(X, y)
        for jobs in (1, 2)
    )
    assert there.best_params_["classifier__lam"] == 0.001
    assert there.cv_results_["mean_test_score"] == pytest.approx(
        here.cv_results_["mean_test_score"]
    )
    far = joblib.Parallel(2)([joblib.delayed(here.predict_proba)(X)] * 2)
    np.testing.assert_array_equal(far[0], here.predict_proba(X))


def test_a_pickle_keeps_what_the_fit_found(train):
    X, targets = train
    fitted = onsager.Regressor(missing="mean", intervals=True).fit(X, targets.y)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(fitted))))
    np.testing.assert_array_equal(copy.predict_interval(X), fitted.predict_interval(X))
    assert copy.path_.equals(fitted.path_) and copy.intervals_.equals(fitted.intervals_)
    assert copy.report() == fitted.report()
