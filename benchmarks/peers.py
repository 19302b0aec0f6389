"""Other summarizers and encoders, set up as their users would. They need the peers extra."""

import functools
import pkgutil
import re

import numpy as np

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


class _SumyTokenizer:
    """sumy's own tokenizer needs NLTK's downloaded data. This one is quicker, in sumy's favour."""

    language = "english"

    def to_sentences(self, paragraph):
        from fastsumm import split_sentences

        return [paragraph[start:end] for start, end in split_sentences(paragraph)]

    def to_words(self, sentence):
        return _WORD.findall(sentence)


SUMY = {
    "lexrank": "lex_rank:LexRankSummarizer",
    "textrank": "text_rank:TextRankSummarizer",
    "lsa": "lsa:LsaSummarizer",
    "sumbasic": "sum_basic:SumBasicSummarizer",
    "kl": "kl:KLSummarizer",
    "luhn": "luhn:LuhnSummarizer",
}


def sumy(method, text, words=250):
    """A method of sumy's, with its stemmer and stop words: the best-rated sentences that fit."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    def fitting(ranked):
        room, taken = words, []
        for info in ranked:
            if (length := len(str(info.sentence).split())) <= room:
                room -= length
                taken.append(info)
        return taken

    summarizer = pkgutil.resolve_name(f"sumy.summarizers.{SUMY[method]}")(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string(text, _SumyTokenizer()).document
    return "\n".join(map(str, summarizer(document, fitting)))


@functools.cache
def _bert_extractive(model):
    import summarizer
    from transformers import AutoModel, AutoTokenizer

    return summarizer.Summarizer(
        custom_model=AutoModel.from_pretrained(model, output_hidden_states=True),
        custom_tokenizer=AutoTokenizer.from_pretrained(model),
    )


def bert_extractive(text, model, words=250):
    """bert-extractive-summarizer counts sentences, so it is asked for as many as should fit."""
    from fastsumm import split_sentences

    count = max(1, round(words * len(split_sentences(text)) / len(text.split())))
    chosen = _bert_extractive(model)(text, num_sentences=count, return_as_list=True)
    return " ".join(" ".join(chosen).split()[:words])


def sentence_transformer(model, device="cpu"):
    from sentence_transformers import SentenceTransformer

    loaded = SentenceTransformer(model, device=device)
    if loaded.max_seq_length == 512:  # plain BERT, which fastsumm cuts as the paper does
        loaded.max_seq_length = 128
    return loaded


def token_ids(transformer, sentences):
    limit = transformer.max_seq_length
    return transformer.tokenizer(sentences, truncation=True, max_length=limit)["input_ids"]


def word_piece_means(transformer, sentences):
    """Moradi and Samwald's pooling of sentence-transformers' token vectors."""
    states = transformer.encode(sentences, output_value="token_embeddings")
    return np.array([rows[1:-1].float().mean(dim=0).cpu().numpy() for rows in states])


def ctranslate(transformer, model, precision, threads, folder):
    """CTranslate2's encoder on batches of 8 sorted by length, with mean pooling."""
    import ctranslate2

    target = str(folder / precision)
    ctranslate2.converters.TransformersConverter(model).convert(target, quantization=precision)
    encoder = ctranslate2.Encoder(target, compute_type=precision, intra_threads=threads)

    def encode(sentences):
        ids = token_ids(transformer, sentences)
        order, vectors = sorted(range(len(ids)), key=lambda row: len(ids[row])), {}
        for start in range(0, len(order), 8):
            rows = order[start : start + 8]
            states = np.array(encoder.forward_batch([ids[r] for r in rows]).last_hidden_state)
            vectors |= {r: s[: len(ids[r])].mean(axis=0) for r, s in zip(rows, states, strict=True)}
        return np.array([vectors[row] for row in range(len(ids))])

    return encode


def int8_products(size=2048, repeats=8):
    """oneDNN at its best, on square matrices with the weights packed; and its operations."""
    import torch

    onednn, zeros = torch.ops.onednn, torch.zeros(size, dtype=torch.long)
    levels = torch.randint(0, 256, (size, size), dtype=torch.uint8)
    weights = torch.randint(-64, 64, (size, size), dtype=torch.int8)
    packed = onednn.qlinear_prepack(weights, [size, size])
    operands = (levels, 1.0, 0, packed, torch.ones(size), zeros, None)

    def multiply():
        for _ in range(repeats):
            onednn.qlinear_pointwise(*operands, 1.0, 0, torch.float32, "none", [], "")

    return multiply, repeats * 2 * size**3
