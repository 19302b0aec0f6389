"""One file a method or weighting: arrays in, sentence numbers and scores out."""
