"""What the built-in model adds to the near misses of promotion: python benchmarks/near_misses.py FOLDER

FOLDER is the one that confirmation.py takes. A pair of a fact and a message is noticed if the rules find the fact
stated or nearly so. With the model, a close pair counts too though it shares less than half of the fact's words.
"""

import argparse
from pathlib import Path

from peers import Table, rows

from hermes_bulkhead.promotion.confirm import meaning
from hermes_bulkhead.promotion.confirm.prefilter import facts_near
from hermes_bulkhead.router.llm import local
from hermes_bulkhead.store.claims.stance import stance
from hermes_bulkhead.store.claims.vetoes import Remark
from hermes_bulkhead.store.search.blocks import Document, patch
from hermes_bulkhead.store.search.index import Index


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    encoder, needed = local.load(None), {True: [], False: []}
    for row in rows(parser.parse_args().folder / "statements.jsonl"):
        fact, message, author = row["fact"], row["message"], row["author"]
        index, cosine = Index().updated({0: patch(None, [Document(1, fact)])}), -1
        if facts_near(index, message, author, 0) and not Remark(fact, message).veto(
            stance(fact, message, author), author
        ):
            cosine = 1 if facts_near(index, message, author) else encoder.embed([fact, message]).prod(0).sum()
        needed[row["label"] == "supports"].append(cosine)
    table = Table("right pairs", "wrong pairs")
    for least in sorted({1, 0.7, 0.6, 0.5, 0.4, meaning.CLOSE}, reverse=True):
        name = "By words" if least == 1 else f"And by a cosine of {least}{' (in use)' * (least == meaning.CLOSE)}"
        table.row(name, "", *(f"{sum(each >= least for each in kind)} of {len(kind)}" for kind in needed.values()))


if __name__ == "__main__":
    main()
