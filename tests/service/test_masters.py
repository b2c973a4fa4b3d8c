"""A 108-megapixel 16-bit TIFF, measured over all the service's processes."""

from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
import tifffile
from PIL import Image

from scripts.live_service import running_service
from tests.encoded import saved

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def small_copy(shared):
    return Image.open(shared / "originals/van-gogh-d7e93c11.jpg").resize((1200, 900))


@pytest.fixture(scope="module")
def master(small_copy, tmp_path_factory):
    path = tmp_path_factory.mktemp("master") / "master.tif"
    tifffile.imwrite(path, np.asarray(small_copy.resize((12_000, 9_000))) * np.uint16(257))
    yield path
    path.unlink()


@pytest.fixture(scope="module")
def service():
    with running_service() as service:
        yield service


def verdicts_and_peak(service, path, count):
    def post():
        with path.open("rb") as file:
            return service.client.post("/v1/score", files={"image": file}).json()["verdict"]

    with ThreadPoolExecutor(count) as clients:
        posts, peak = [clients.submit(post) for _ in range(count)], 0
        while wait(posts, timeout=0.02).not_done:
            peak = max(peak, service.resident_bytes())
    return {done.result() for done in posts}, peak


def test_one_master_gets_its_small_copys_verdict_in_600_mb(service, master, small_copy):
    idle, cpu = service.resident_bytes(), service.cpu_seconds()
    verdicts, peak = verdicts_and_peak(service, master, 1)
    print(f"idle {idle / 1e6:.0f} MB; one master {(peak - idle) / 1e6:.0f} MB more")
    print(f"one master {service.cpu_seconds() - cpu:.1f} s of CPU")
    small = service.client.post("/v1/score", content=saved(small_copy, "PNG"))
    assert verdicts == {small.json()["verdict"]}
    assert peak - idle < 600e6


def test_four_at_once_fit_in_4_gb(service, master):
    verdicts, peak = verdicts_and_peak(service, master, 4)
    print(f"four masters {peak / 1e6:.0f} MB in all")
    assert len(verdicts) == 1
    assert peak < 4e9
