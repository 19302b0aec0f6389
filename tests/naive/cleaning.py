"""The kernels behind ``clean``, for plain ASCII text."""

import itertools
import re


def _long_form(short, before):
    """Schwartz and Hearst's rule: the shortest run of words that has the letters in order."""
    words = re.split(r"[()\[\]:;=]|\. ", before)[-1].split()
    words = words[-min(len(short) + 5, 2 * len(short)) :]
    initials = short.removesuffix("s") if len(short) > 2 else short
    if "".join(word[0] for word in words[-len(initials) :]).lower() == initials.lower():
        return " ".join(words[-len(initials) :])
    runs = (" ".join(words[-count:]) for count in range(1, len(words) + 1))
    to_last_word = rf"{'.*'.join(short[:-1])}.*\b{short[-1]}\w*$"
    rules = itertools.product((to_last_word, ".*".join(short)), runs)
    return next((run for rule, run in rules if re.match(rule, run, re.I)), "")


def abbreviations(text):
    """The long forms by short form, and where those stand."""
    found = {}
    for bracket in re.finditer(r"\(([A-Z]{2,10})\)", text):
        long_form = _long_form(bracket[1], text[: bracket.start()])
        is_words = 2 * sum(map(str.islower, long_form)) > len(long_form)
        if is_words and len(long_form) >= len(bracket[1]) + 3:
            found.setdefault(bracket[1], long_form)
    uses = [m.span() for m in re.finditer(r"\w+", text) if m[0].removesuffix("s") in found]
    return found, uses


def unmarked_words(sentence):
    count = len(sentence.split())
    for bracket in re.finditer(r"[(\[]([^()\[\]]*)", sentence):
        for item in bracket[1].split(";"):
            numbers = bracket[0][0] == "[" and not re.search("[A-Za-z]", item)
            named = re.search(r"[A-Z].*\d{4}", item) or re.match(" ?(fig|tab)", item, re.I)
            if (numbers or named) and not re.search(r"=|\d\.", item):
                count -= len(item.split())
    return max(count, 1)


def with_long_forms(costs, used, extras, limit):
    """``used`` has a list of abbreviations for each sentence."""
    every, result = [number for numbers in used for number in numbers], []
    for cost, numbers in zip(costs, used, strict=True):
        share = min(1, max(0, limit - cost) / (sum(costs) + 1))
        added = sum(extras[n] / (1 + (every.count(n) - 1) * share) for n in dict.fromkeys(numbers))
        result.append(cost if cost > limit else min(limit, cost + int(added + 0.5)))
    return result
