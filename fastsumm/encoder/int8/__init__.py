"""The int8 encoder: onnxruntime multiplies the matrices, and kernels do all that lies between.

As ONNX operators, each a pass over memory, the steps between took as long as the products.
"""
