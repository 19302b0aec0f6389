"""What a sentence-transformers checkpoint says about its model. What we cannot obey is refused."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from fastsumm.encoder.repository import Repository
from fastsumm.encoder.weights import read_weights
from fastsumm.errors import ModelError

# In the order in which several are concatenated.
_POOLINGS = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}
_ACTIVATIONS = ("Identity", "Tanh", "ReLU", "GELU", "Sigmoid")
_TRANSFORMER_FILES = [
    f"sentence_{family}_config.json"
    for family in ("bert", "roberta", "distilbert", "camembert", "albert", "xlm-roberta", "xlnet")
]
_NOTHING = np.empty(0, np.float32)


class Step(NamedTuple):
    """Something done to the pooled vector."""

    kind: str  # Dense, LayerNorm, Normalize, or one of the activations
    weight: np.ndarray = _NOTHING
    bias: np.ndarray = _NOTHING


@dataclass(frozen=True)
class Modules:
    place: str = ""  # the transformer's folder
    pooling: str | None = None  # None in a checkpoint that is not one of sentence-transformers
    include_prompt: bool = True
    head: list[Step] = field(default_factory=list)
    prompt: str = ""
    truncate_dim: int | None = None
    max_tokens: int | None = None
    lower_case: bool = False
    config: dict[str, Any] = field(default_factory=dict)  # overrides config.json
    tokenizer_config: dict[str, Any] = field(default_factory=dict)  # overrides its file


def read_modules(repository: Repository) -> Modules:
    listed = repository.settings("", "modules.json")
    if not listed:
        _check_plain(repository)
        own = repository.settings("", _TRANSFORMER_FILES[0])
        return Modules(lower_case=bool(own.get("do_lower_case")))
    whole = _whole_model(repository)
    kinds = [_kind(module["type"]) for module in listed]
    for at, kind in enumerate(kinds):
        after_pooling = ("Dense", "LayerNorm", "Normalize", "Dropout")
        if kind not in (("Transformer",), ("Pooling",), after_pooling)[min(at, 2)]:
            raise _refusal(repository, f"{kind} module")
    if len(kinds) == 1:
        raise _refusal(repository, "lack of a Pooling module")
    places = [module["path"] for module in listed]
    pooling = repository.settings(places[1], "config.json", required=True)
    later = zip(kinds[2:], places[2:], strict=True)
    return Modules(
        places[0],
        _pooling(repository, pooling),
        bool(pooling.get("include_prompt", True)),
        [step for kind, place in later for step in _steps(repository, kind, place)],
        **whole,
        **_transformer(repository, places[0]),
    )


def _kind(name: str) -> str:
    """Another package's module keeps its whole name: it may do anything."""
    known = name.startswith(("sentence_transformers.", "models."))
    return name.rpartition(".")[2] if known else name


def _refusal(repository: Repository, what: str) -> ModelError:
    return ModelError(
        f"{repository.model}: its {what} is not supported; load it with sentence-transformers "
        "and pass that as encoder="
    )


def _check_plain(repository: Repository) -> None:
    """Without its modules.json, a sentence model would be pooled like a plain checkpoint."""
    if repository.listed is None and (
        any(repository.folder.glob("[0-9]_Pooling"))
        or repository.has("config_sentence_transformers.json")
        or (repository.unconfirmed and repository.first("", *_TRANSFORMER_FILES))
    ):
        raise repository.lacks("modules.json")


def _whole_model(repository: Repository) -> dict[str, Any]:
    settings = repository.settings("", "config_sentence_transformers.json")
    if (kind := settings.get("model_type", "SentenceTransformer")) != "SentenceTransformer":
        raise _refusal(repository, f"model type {kind}")
    prompts, default = settings.get("prompts") or {}, settings.get("default_prompt_name")
    # Every model has these two prompts, which are empty unless it says otherwise.
    if default not in (None, "query", "document", *prompts):
        raise _refusal(repository, f"default prompt {default!r}, which it does not define,")
    return {"prompt": prompts.get(default) or "", "truncate_dim": settings.get("truncate_dim")}


def _transformer(repository: Repository, place: str) -> dict[str, Any]:
    own = repository.settings(place, *_TRANSFORMER_FILES, required=repository.unconfirmed)
    modalities = own.get("modality_config") or {}
    processing = own.get("processing_kwargs") or {}
    call = {**processing.get("common", {}), **processing.get("text", {})}
    output = modalities.get("text", {}).get("method_output_name", "last_hidden_state")
    others = {
        "transformer_task": own.get("transformer_task", "feature-extraction")
        != "feature-extraction",
        "tokenizer_name_or_path": own.get("tokenizer_name_or_path"),
        "modality_config": "message" in modalities or output != "last_hidden_state",
        "processing_kwargs": call.keys() - {"max_length", "padding", "truncation"},
    }
    for key in filter(others.get, others):
        raise _refusal(repository, f"{key} ({own[key]})")
    tokenizer = own.get("tokenizer_args") or own.get("processor_kwargs") or {}
    limit = tokenizer.get("model_max_length", own.get("max_seq_length"))
    return {
        "max_tokens": call.get("max_length", limit),
        "lower_case": bool(own.get("do_lower_case")),
        "config": own.get("config_args") or own.get("config_kwargs") or {},
        "tokenizer_config": tokenizer,
    }


def _pooling(repository: Repository, settings: dict[str, Any]) -> str:
    on = [key for key, value in settings.items() if key.startswith("pooling_mode_") and value]
    flagged = [mode for key, mode in _POOLINGS.items() if key in on]
    named = settings.get("pooling_mode") or flagged + [key for key in on if key not in _POOLINGS]
    modes = [
        mode.removesuffix("_tokens") for mode in ([named] if isinstance(named, str) else named)
    ]
    for mode in modes:
        if mode not in _POOLINGS.values():
            raise _refusal(repository, f"pooling ({mode})")
    return "+".join(modes) or "mean"


def _steps(repository: Repository, kind: str, place: str) -> list[Step]:
    if kind == "Dropout":
        return []
    settings = repository.settings(place, "config.json", required=kind == "Dense")
    for key in ("module_input_name", "module_output_name"):
        if settings.get(key) not in (None, "sentence_embedding"):
            raise _refusal(repository, f"{kind} module on {settings[key]}")
    if kind == "Normalize":
        return [Step(kind)]
    weights = read_weights(repository, place)
    if kind == "LayerNorm":
        return [Step(kind, weights["norm.weight"], weights["norm.bias"])]
    activation = settings.get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in _ACTIVATIONS:
        raise _refusal(repository, f"Dense module's activation ({activation})")
    if settings.get("use_residual"):
        raise _refusal(repository, "Dense module's use_residual")
    weight = weights["linear.weight"]
    bias = weights.get("linear.bias", np.zeros(len(weight), np.float32))
    return [Step(kind, weight, bias), *([] if activation == "Identity" else [Step(activation)])]
