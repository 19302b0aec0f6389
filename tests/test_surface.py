"""The public surface. surface.txt may gain lines; a line that changes or goes is a break."""

import dataclasses
import inspect
from pathlib import Path

import fastsumm
from fastsumm import cli
from fastsumm.batch.report import BatchReport
from fastsumm.evaluation.rouge import Score


def parameters(name, function):
    for at, p in enumerate(inspect.signature(function).parameters.values()):
        place = (
            f"{at}:"
            if p.kind is p.POSITIONAL_OR_KEYWORD
            else "**"
            if p.kind is p.VAR_KEYWORD
            else ""
        )
        if not p.name.startswith("_") and p.name != "self":
            yield f"{name}({place}{p.name}{'' if p.default is p.empty else f'={p.default!r}'})"


def surface():
    things = {name: getattr(fastsumm, name) for name in fastsumm.__all__}
    things |= {
        f"kernels.{name}": getattr(fastsumm.kernels, name) for name in fastsumm.kernels.__all__
    }
    results = (
        BatchReport,
        fastsumm.Summary,
        fastsumm.Sentence,
    )  # users read these, never build them
    for name, thing in (things | {"BatchReport": BatchReport}).items():
        yield name
        if callable(thing) and thing not in (*results, fastsumm.FastsummError):
            yield from parameters(name, thing)
        if inspect.isclass(thing):
            members = {
                *vars(thing),
                *(
                    f.name
                    for f in (dataclasses.is_dataclass(thing) and dataclasses.fields(thing)) or ()
                ),
            }
            for member in sorted(m for m in members if not m.startswith("_")):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(thing, member, None)):
                    yield from parameters(f"{name}.{member}", method)
    yield from (f"Score.{field}" for field in Score._fields)
    for name, command in cli._parser()._subparsers._group_actions[0].choices.items():
        yield from (
            f"fastsumm {name} {flag}" for a in command._actions for flag in a.option_strings
        )


def test_the_surface_is_the_recorded_one():
    assert sorted(surface()) == sorted(
        (Path(__file__).parent / "surface.txt").read_text().splitlines()
    )


def test_the_package_is_marked_as_typed():
    assert (Path(fastsumm.__file__).parent / "py.typed").exists()
