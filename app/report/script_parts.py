"""These templates are the script's frame, Fisher's axes and the figure. Fields take settings and comments."""

SETTINGS = """\
# {title}
import sys

import matplotlib.pyplot as plt
import numpy as np

FEATURES = {features!r}
CLASSES = {classes!r}
COLOURS = {colours!r}
MARKERS = {markers!r}
PRIORS = np.array({priors!r})
SHRINKAGE = {shrinkage!r}
AXIS_TITLES = {titles!r}
"""

TEXTBOOK = '''

def whitening(residuals, centred):
    """{whitening}"""
    S_W, S_T = residuals.T @ residuals, centred.T @ centred
    S_W = (1 - SHRINKAGE) * S_W + SHRINKAGE * np.diag(np.diag(S_T))
    return np.linalg.inv(np.linalg.cholesky(S_W)).T
'''

SINGULAR = '''

def whitening(residuals, centred):
    """{whitening}"""
    # {singular}
    varying, rank, flat = np.array({varying!r}, bool), {rank}, {flat}
    scale = np.where(varying, np.hypot.reduce(centred), np.inf)
    span = np.linalg.svd(centred / scale, full_matrices=False)[2][:rank].T / scale[:, None]
    _, spreads, turn = np.linalg.svd(residuals @ span, full_matrices=False)
    spreads[rank - flat :] = 1e-6 * spreads[: rank - flat].min(initial=1)
    return span @ turn.T / np.sqrt((1 - SHRINKAGE) * spreads**2 + SHRINKAGE)
'''

POINTLIKE = '''

def whitening(residuals, centred):
    """{pointlike}"""
    return np.eye(centred.shape[1]) / (1e-12 * abs(centred).max())
'''

FIT = '''

def fit(X, y):
    """{fit}"""
    centred = X - X.mean(axis=0)
    means = np.array([centred[y == k].mean(axis=0) for k in range(len(CLASSES))])
    A = whitening(centred - means[y], centred) * np.sqrt(max(len(X) - len(CLASSES), 1))
    between = np.sqrt(np.bincount(y))[:, None] * means
    scaling = A @ np.linalg.svd(between @ A, full_matrices=False)[2][:{axes}].T
    order = np.sqrt(np.arange(1, len(CLASSES) + 1))
    return X.mean(axis=0), means, scaling * np.copysign(1, (order - order.mean()) @ means @ scaling)
'''

FEATURE_PLANE = '''

def plane():
    """{plane}"""
    shown, base = {shown!r}, measured.mean(axis=0)
    base[shown] = 0
    return measured[:, shown], base, np.eye(len(FEATURES))[shown]
'''

LINE = '''

def plane():
    """{plane}"""
    heights = np.arange(len(X)) * 0.618034 % 1 - 0.5
    return np.column_stack([measured, heights]), np.zeros(1), np.array([[1.0], [0.0]])
'''

CANONICAL_PLANE = '''

def plane():
    """{plane}"""
    points = scores[:, :2]{second_axis}
    return points, centre, np.linalg.lstsq(points, X - centre, rcond=None)[0]
'''

HEIGHTS = """
    points = np.column_stack([points, np.arange(len(X)) * 0.618034 % 1 - 0.5])"""

REMAINING_DIRECTION = """
    standard = ((X - centre) / np.hypot.reduce(X - centre).clip(1e-300))[:, {varying}]
    rest = standard - points @ np.linalg.lstsq(points, standard, rcond=None)[0]
    left, spreads, right = np.linalg.svd(rest, full_matrices=False)
    size = np.sqrt(len(X) - 1) * (spreads[0] > 1e-7)
    points = np.column_stack([points, left[:, 0] * np.copysign(size, right[0].sum())])"""

DRAW = '''

def draw():
    """{draw}"""
    plt.rcParams["text.parse_math"] = False{fonts}
    figure, (top, bottom) = plt.subplots(2, height_ratios=[5, 1], figsize=(7, 7), layout="constrained")
{points}
    top.set(xlabel=AXIS_TITLES[0], ylabel=AXIS_TITLES[1], aspect={aspect!r})
    top.axis({limits!r})
    u, v = np.meshgrid(np.linspace(*top.get_xlim(), 300), np.linspace(*top.get_ylim(), 300))
    grid = base + np.column_stack([u.ravel(), v.ravel()]) @ back
    with np.errstate(all="ignore"):
        odds = {decided}
    along, dots = {along}, []
    for k, colour in enumerate(COLOURS):
        lead = (odds[k] - np.delete(odds, k, axis=0).max(axis=0)).reshape(u.shape)
        if np.nanmax(lead) > 0:
            top.contourf(u, v, lead, [0, np.nanmax(lead)], colors=colour, alpha=0.1)
            edge = np.ma.array(lead, mask=odds.argmax(axis=0) > k)  # {once}
            top.contour(u, v, edge, [0], colors="black", linestyles="dashed", linewidths=1)
        dots += top.plot(*points[y == k].T, MARKERS[k], color=colour, markersize=4)
        bottom.hist(along[y == k], np.linspace(along.min(), along.max(), 50), color=colour, alpha=0.6)
    top.plot(*points[wrong].T, "o", color="crimson", fillstyle="none", markersize=9)
    top.legend(dots, CLASSES, loc="upper right")
    bottom.set_xlabel({along_title})
'''

FITTED_POINTS = "    (points, base, back), wrong = plane(), predicted != y"
HELD_OUT_POINTS = """\
    held_out, (_, base, back) = np.loadtxt(HELD_OUT.splitlines()), plane()
    wrong, points = held_out[:, 0] == 1, held_out[:, 1:]"""

JAPANESE_FONTS = """
    from matplotlib import font_manager

    japanese = {"Yu Gothic", "Meiryo", "Hiragino Sans", "Noto Sans CJK JP", "BIZ UDPGothic", "IPAGothic"}
    plt.rcParams["font.family"] = ["DejaVu Sans", *sorted(japanese & set(font_manager.get_font_names()))]"""

THRESHOLD = """    bottom.axvline(offset, color="black", linestyle="dashed")\n"""
AXIS = """\
    middle = centre + means.mean(axis=0)
    top.axline(middle, middle + w * np.ptp(X, axis=0).max(), color="purple")
"""

LOAD = """
table = np.loadtxt(DATA.splitlines(), ndmin=2)
measured, y = table[:, 1:], table[:, 0].astype(int)
"""

AXES = """\
centre, means, scaling = fit(X, y)
scores = (X - centre) @ scaling
"""

PREDICT = """\
predicted = classify(measured)
print("training_errors =", (predicted != y).sum())
"""

PERFECT_AXES = """\
size = np.where(np.arange(scores.shape[1]) < {perfect}, scores.std(axis=0, ddof=1), 1)  # {comment}
scores /= size
"""

TWO_CLASSES = """\
length = np.hypot.reduce(abs(scaling[:, 0]))
w, gap = scaling[:, 0] / length, (means[1] - means[0]) @ scaling[:, 0]
offset = w @ (centre + means.mean(axis=0)) - {shift} / gap / length
print("w =", w.tolist())
print("offset =", offset)
"""

ENDING = """\
draw()
if len(sys.argv) > 1:
    plt.savefig(sys.argv[1], dpi=200)
else:
    plt.show()
"""
