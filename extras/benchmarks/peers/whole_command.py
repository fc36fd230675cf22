"""What a Python user runs in place of an Onsager command. Usage: whole_command.py read|fit FILE"""
import sys

import pandas

table = pandas.read_csv(sys.argv[2])
if sys.argv[1] == "read":
    print(table.shape)
else:
    from sklearn.linear_model import LassoCV
    from sklearn.preprocessing import StandardScaler

    labels = table.pop("y")
    model = LassoCV().fit(StandardScaler().fit_transform(table), labels)
    print(model.alpha_, model.intercept_, dict(zip(table.columns, model.coef_)))
