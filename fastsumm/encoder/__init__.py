"""Sentences to vectors: BERT as a fused ONNX graph."""
