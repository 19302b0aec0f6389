"""DistilBERT (Sanh et al. 2019): BERT without token types, under other names."""

from fastsumm.encoder.architectures.base import Architecture

DISTILBERT = Architecture(
    "distilbert.",
    weight_names={
        "transformer.layer.": "encoder.layer.",
        ".q_lin.": ".self.query.",
        ".k_lin.": ".self.key.",
        ".v_lin.": ".self.value.",
        ".out_lin.": ".output.dense.",
        ".sa_layer_norm.": ".attention.output.LayerNorm.",
        ".ffn.lin1.": ".intermediate.dense.",
        ".ffn.lin2.": ".output.dense.",
        ".output_layer_norm.": ".output.LayerNorm.",
    },
    setting_names={
        "dim": "hidden_size",
        "hidden_dim": "intermediate_size",
        "n_heads": "num_attention_heads",
        "n_layers": "num_hidden_layers",
        "activation": "hidden_act",
    },
    token_types=False,
)
