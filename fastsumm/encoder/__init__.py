"""Sentences to vectors: a transformer as a fused ONNX graph."""
