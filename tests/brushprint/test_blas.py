import pytest
from threadpoolctl import threadpool_limits

from brushprint import blas


def threads():
    return {each["num_threads"] for each in blas._blas.info()}


@pytest.mark.parametrize("other", [blas.one_blas_thread, blas.one_thread_in_every_blas])
def test_the_limit_holds_until_the_last_of_overlapping_users_leaves(other):
    with threadpool_limits(2):
        first, second = blas.one_blas_thread(), other()
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert threads() == {1}
        second.__exit__(None, None, None)
        assert threads() == {2}
