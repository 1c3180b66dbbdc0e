import gc
import weakref

from hermes_bulkhead.store.claims.grammar import score_languages
from hermes_bulkhead.store.text.memo import reusing_analysis


def test_a_result_is_reused_within_the_block_and_kept_no_longer():
    with reusing_analysis():
        kept = weakref.ref(score_languages("the gate code is blue"))
        assert score_languages("the gate code is blue") is kept()
        assert score_languages("der Schlüssel liegt dort") != kept()
    gc.collect()
    assert kept() is None
    assert score_languages("tea") is not score_languages("tea")
