"""What the splitters know about single words."""

import functools

import numpy as np

from fastsumm.kernels import splitter
from fastsumm.kernels.hashing import build_table, word_key

NEVER_FINAL = """
    e.g eg i.e ie vs cf viz approx appr dr drs prof profs mr mrs messrs st mt fig figs eq eqs eqn
    eqns ref refs suppl supp tab incl excl resp ver cv cvs var subsp ssp pv bv syn dept univ natl
    vgl abb bzw z.b d.h sog ggf inkl evtl
""".split()
BEFORE_NUMBER = """
    no nos nr vol vols pp p ch chap sec sect art ca c v rev ed exp expt acc cat lot pos chr nt est
    max min avg temp conc wt mol jan feb mar apr jun jul aug sep sept oct nov dec
""".split()
# These can end a sentence, so they do only before a word that usually starts one.
ABBREVIATIONS = """
    al etc inc ltd co corp pty pvt bros jr sr sp spp nov gen eds ph.d proc acad sci biol chem phys
    lett ann int assoc soc govt inst lab
""".split()
STARTERS = """
    a about according accordingly additional additionally after again all also although among an
    analysis and animals another any as at based because before between both briefly but by cells
    compared consequently consistent control conversely data despite due during each even figure
    finally first following for four from further furthermore given he hence her here his how
    however if importantly in indeed instead interestingly it its later like likewise many
    meanwhile mice more moreover most much neither nevertheless next no none nonetheless not
    notably note of on once one only other others otherwise our over overall participants patients
    previous previously recent recently results samples second several she similar similarly since
    so some specifically statistical studies subjects subsequently such table taken that the their
    then there thereafter therefore these they third this those though three through thus to
    together total two under unfortunately unlike upon using we what when where whereas whether
    which while why with within without yet
""".split()
BEFORE_NAME = "and at by from thank thanks to with of author authors".split()
LABELS = """
    appendix arm chromosome class cohort complex cyclin factor figure grade group hepatitis model
    panel part phase protein scheme section site stage table type vitamin
""".split()


@functools.cache
def word_table() -> np.ndarray:
    bits: dict[int, int] = {}
    for bit, words in (
        (splitter.NEVER_FINAL, NEVER_FINAL),
        (splitter.BEFORE_NUMBER, BEFORE_NUMBER),
        (splitter.ABBREVIATION, ABBREVIATIONS),
        (splitter.STARTER, STARTERS),
        (splitter.BEFORE_NAME, BEFORE_NAME),
        (splitter.LABEL, LABELS),
    ):
        for key in map(word_key, words):
            bits[key] = bits.get(key, 0) | bit
    return build_table(np.array(list(bits), np.int64), np.array(list(bits.values())), load=0.25)
