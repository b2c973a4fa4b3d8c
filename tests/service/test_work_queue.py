import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from brushprint.errors import PictureTooLargeError
from scripts.live_service import wait_until
from service.capacity import GIB, Capacity, memory_limit, plan
from service.work_queue import WorkQueue


def test_pictures_that_do_not_fit_together_take_turns():
    queue, release, started = WorkQueue(cores=3, memory=100, max_waiting=5), threading.Event(), []

    def job(size):
        with queue.reserving(size):
            started.append(size)
            release.wait()

    with ThreadPoolExecutor() as clients:
        clients.submit(queue.run, lambda: job(60))
        wait_until(lambda: started)
        clients.submit(queue.run, lambda: job(50))
        with pytest.raises(TimeoutError):
            wait_until(lambda: len(started) == 2, 0.2)
        assert queue.longest_running() >= 0.2
        release.set()
    assert started == [60, 50]
    assert queue.longest_running() == 0


def test_a_picture_that_can_never_fit_is_refused():
    with pytest.raises(PictureTooLargeError, match="more memory"), WorkQueue(1, 9, 1).reserving(10):
        pass


def test_a_request_does_not_wait_for_a_whole_batch():
    queue, release, order = WorkQueue(cores=1, memory=1, max_waiting=5), threading.Event(), []
    with ThreadPoolExecutor() as clients:
        clients.submit(queue.run_all, [release.wait, *[lambda: order.append("batch")] * 20])
        wait_until(queue.longest_running)
        lone = clients.submit(queue.run, lambda: order.append("lone"))
        with pytest.raises(TimeoutError):
            lone.result(0.2)
        release.set()
    assert order.index("lone") <= 1


@pytest.mark.parametrize(
    ("cores", "memory", "workers", "expected"),
    [
        (2, 4 * GIB, None, Capacity(1, 2, 5 * GIB // 2)),
        (16, 16 * GIB, None, Capacity(4, 4, 5 * GIB // 2)),
        (64, 7 * GIB, None, Capacity(2, 32, 2 * GIB)),
        (2, GIB, 4, Capacity(4, 1, GIB // 4)),
    ],
)
def test_workers_follow_the_limits(cores, memory, workers, expected):
    assert plan(cores, memory, workers, ["styles"]) == expected


@pytest.mark.parametrize("built_in", [[], ["styles", "van-gogh"]])
def test_the_large_encoder_gets_room_of_its_own(built_in):
    assert plan(2, 5 * GIB, None, built_in) == Capacity(1, 2, 2 * GIB)
    assert plan(16, 12 * GIB, None, built_in).workers == 2


def test_the_containers_memory_limit_counts(tmp_path):
    unlimited = memory_limit(tmp_path)
    (tmp_path / "memory.max").write_text("max\n")
    assert memory_limit(tmp_path) == unlimited
    (tmp_path / "memory.max").write_text(f"{GIB}\n")
    assert memory_limit(tmp_path) == GIB
