"""These templates repeat a recipe's steps in the exported script. Each has a ``{comment}``, which is translated."""

LOG = '''

def transform(rows):
    """{comment}"""
    rows, measurements = np.array(rows, dtype=float), {measurements}
    rows[:, measurements] = np.log(rows[:, measurements]){ratio}
    return rows
'''
RATIO = """
    rows[:, measurements] -= rows[:, measurements].mean(axis=1, keepdims=True)"""

SELECT = '''

def select(X, y):
    """{comment}"""
    total = standardise(X)(X)
    within = total - np.array([total[y == k].mean(axis=0) for k in range(len(CLASSES))])[y]
    freedom = len(X) - len(CLASSES)

    def unexplained(M, others):
        return ((M - M[:, others] @ np.linalg.lstsq(M[:, others], M, rcond=None)[0]) ** 2).sum(axis=0)

    def partial_f(others):
        """{partial_f}"""
        T, W = unexplained(total, others), unexplained(within, others)
        f = (T / W.clip(1e-20) - 1) * (freedom - len(others)) / (len(CLASSES) - 1)
        return np.where((W >= 0.001 * (within**2).sum(axis=0)) & (T > 1e-9), f, -1)

    chosen = []{start}
    while True:
        leaving, entering = [partial_f([k for k in chosen if k != j])[j] for j in chosen], partial_f(chosen)
        if chosen and 0 <= min(leaving) < F_REMOVE:
            del chosen[np.argmin(leaving)]
        elif len(chosen) < freedom and entering.max() >= F_ENTER:
            chosen.append(int(entering.argmax()))
        else:
            print("selected =", [FEATURES[j] for j in chosen])
            return lambda rows: rows[:, chosen]
'''
START_FROM_ALL = """
    for j in range(len(FEATURES)):
        chosen += [j] if partial_f(chosen)[j] > -1 else []"""
START_FROM_MOST = """
    while partial_f(chosen).max() > -1:
        chosen.append(int(partial_f(chosen).argmax()))"""

SELECTED = '''

def selected(rows):
    """{comment}"""
    return rows[:, {places!r}]
'''

STANDARDISE = '''

def standardise(X):
    """{comment}"""
    centre = X.mean(axis=0)
    scale = np.where(np.ptp(X, axis=0) > 0, np.hypot.reduce(X - centre) / np.sqrt(len(X) - 1), np.inf)
    return lambda rows: (rows - centre) / scale
'''

COMPONENTS = '''

def principal_components(X, count=None):
    """{comment}"""
    standard = standardise(X)
    _, spreads, turn = np.linalg.svd(standard(X), full_matrices=False)
    turn = turn[spreads > 1e-9 * spreads[0]][:count].T
    turn *= np.copysign(1, np.arange(1.0, len(turn) + 1) ** -0.1 @ turn)
    return lambda rows: standard(rows) @ turn
'''

FISHER = '''

def class_scores(rows):
    """{comment}"""
    places = (rows - centre) @ scaling
    distances = [((places - centroid) ** 2).sum(axis=1) for centroid in means @ scaling]
    return np.log(PRIORS)[:, None] - np.array(distances) / 2{tempered}
'''

QUADRATIC = '''

def fit_classifier(X, y):
    """{comment}"""
    turn = principal_components(X)
    Z, floor = turn(X), SHRINKAGE * (len(X) - 1) / max(len(X) - len(CLASSES), 1)

    def log_density(own, rows):
        deviations, gaps = own - own.mean(axis=0), turn(rows) - own.mean(axis=0)
        C = (1 - SHRINKAGE) * deviations.T @ deviations / max(len(own) - 1, 1) + floor * np.eye(Z.shape[1])
        return -(np.linalg.slogdet(C)[1] + (gaps.T * np.linalg.solve(C, gaps.T)).sum(axis=0)) / 2

    return lambda rows: np.array([np.log(prior) + log_density(Z[y == k], rows) for k, prior in enumerate(PRIORS)])
'''

LOGISTIC = '''

def fit_classifier(X, y):
    """{comment}"""
    turn, contrasts = principal_components(X), np.linalg.svd(np.ones((1, len(CLASSES))))[2][1:]
    Z, indicators = np.insert(turn(X), 0, 1, axis=1), np.eye(len(CLASSES))[y]

    def log_chances(B):
        return Z @ B @ contrasts - np.logaddexp.reduce(Z @ B @ contrasts, axis=1, keepdims=True)

    def newton(ridge, steps):
        B, penalty = np.zeros((Z.shape[1], len(contrasts))), ridge * (np.arange(Z.shape[1]) > 0)[:, None]
        for _ in range(steps):
            P = np.exp(log_chances(B))
            variances = contrasts @ (P[:, :, None] * (np.eye(len(CLASSES)) - P[:, None])) @ contrasts.T
            hessian = np.einsum("ni,nab,nj->iajb", Z, variances, Z, optimize=True).reshape(B.size, B.size)
            hessian += np.diag((penalty + np.full(B.shape, 1e-15 * hessian.max())).ravel())
            gradient = Z.T @ (indicators - P) @ contrasts.T - penalty * B
            step = np.linalg.solve(hessian, gradient.ravel()).reshape(B.shape)
            if abs(Z @ step).max() < 1e-6:
                return B + step
            trials = (B + step / 2**halving for halving in range(8))
            B = max(trials, key=lambda B: (indicators * log_chances(B)).sum() - (penalty * B**2).sum() / 2)
        return B if ridge else newton(RIDGE, 100)

    B, shift = newton(0, 25) @ contrasts, np.log(PRIORS / indicators.mean(axis=0))
    return lambda rows: (turn(rows) @ B[1:] + B[0] + shift).T
'''

LEAST_SQUARES = '''

def fit_classifier(X, y):
    """{comment}"""
    turn, roots = principal_components(X), np.sqrt(PRIORS / np.bincount(y))[y, None]
    B = np.linalg.lstsq(roots * np.insert(turn(X), 0, 1, axis=1), roots * np.eye(len(CLASSES))[y], rcond=None)[0]
    return lambda rows: (turn(rows) @ B[1:] + B[0]).T
'''

NEAREST_MEAN = '''

def fit_classifier(X, y):
    """{comment}"""
    centres = np.array([X[y == k].mean(axis=0) for k in range(len(CLASSES))])
    freedom = max(len(X) - len(CLASSES), 1) * np.count_nonzero(np.ptp(X, axis=0))
    spread = max(np.hypot.reduce((X - centres[y]).ravel()) / np.sqrt(freedom), 1e-9 * np.ptp(centres, axis=0).max())
    return lambda rows: np.log(PRIORS)[:, None] - (((rows - centres[:, None]) / spread) ** 2).sum(axis=2) / 2
'''

KERNEL = '''

def fit_classifier(X, y):
    """{comment}"""
    centre, landmarks = X.mean(axis=0), np.loadtxt(LANDMARKS.splitlines(), ndmin=2)

    def kernel(places):
        return np.exp(2 * places @ landmarks.T - (places**2).sum(axis=1)[:, None] - (landmarks**2).sum(axis=1))

    Z = kernel((X - centre) * INVERSE_WIDTHS)
    centres = np.array([Z[y == k].mean(axis=0) for k in range(len(CLASSES))])
    S_W = (Z - centres[y]).T @ (Z - centres[y]) + RIDGE * kernel(landmarks) + 1e-9 * len(X) * np.eye(len(landmarks))
    middle = centres.mean(axis=0)
    B = np.linalg.solve(S_W / max(len(X) - len(CLASSES), 1), (centres - middle).T)
    constants = np.log(PRIORS) - ((centres + middle) * B.T).sum(axis=1) / 2
    return lambda rows: (kernel((rows - centre) * INVERSE_WIDTHS) @ B + constants).T
'''

TEMPERED = """

def tempered(scores):
    return lambda rows: (scores(rows) - np.log(PRIORS)[:, None]) / TEMPERATURE + np.log(PRIORS)[:, None]
"""

CUT_OFF = '''

def with_cut_off(rows):
    """{comment}"""
    shifted = class_scores(rows)
    shifted[POSITIVE] += np.log((1 - CUT_OFF) / CUT_OFF)
    return shifted
'''

CLASSIFY = '''

def classify(rows):
    """{comment}"""
    return {decide}({prepared}).argmax(axis=0)
'''
