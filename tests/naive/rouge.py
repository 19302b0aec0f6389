from collections import Counter


def skip_units(tokens):
    pairs = [(a, b) for at, a in enumerate(tokens) for b in tokens[at + 1 : at + 6]]
    return Counter(pairs + [(token,) for token in tokens[:-1]])


def ngrams(tokens, n):
    return Counter(tuple(tokens[at : at + n]) for at in range(len(tokens) - n + 1))


def pooled(summary, references):
    """Precision and recall from Counters of units."""
    hits = sum((summary & reference).total() for reference in references)
    if not hits:
        return 0, 0
    return hits / (summary.total() * len(references)), hits / sum(r.total() for r in references)
