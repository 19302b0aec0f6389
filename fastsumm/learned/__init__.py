"""The learned model: its features, network, sentence rules, training and weights file."""
