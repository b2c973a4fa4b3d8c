"""One picture of the collection, over HTTP."""

import io
import shutil

import pytest
from PIL import Image

from brushprint.search.indexing import update_index
from tests.brushprint.search.conftest import FORMAT_1_FILES


@pytest.fixture
def scans(painting, tmp_path):
    """A folder of one picture, and its `index`."""
    (tmp_path / "SK-A-3257.jpg").write_bytes(painting)
    (tmp_path / "list.csv").write_text("path,title,artist,id\nSK-A-3257.jpg,Mill,Krøyer,7", "utf-8")
    update_index(tmp_path / "index", [tmp_path / "list.csv"], FORMAT_1_FILES / "style.brushprint")
    return tmp_path


def test_a_picture_has_a_record_a_verdict_and_a_file_while_it_is_unchanged(
    paper_service, scans, painting, problem
):
    with paper_service(
        "--index", scans / "index", "--workers", 1, BRUSHPRINT_SHARE_FILES="1"
    ) as service:
        get = service.client.get
        record = get("/v1/collection/1").json()
        assert (record["path"], record["title"]) == ("SK-A-3257.jpg", "Mill")
        assert (record["artists"], record["numbers"]) == (["Krøyer"], ["7"])
        uploaded = service.client.post("/v1/score", content=painting).json()
        assert get("/v1/collection/1/score").json() == uploaded
        assert get("/v1/collection/1/file").content == painting
        assert Image.open(io.BytesIO(get("/v1/collection/1/preview").content)).format == "JPEG"
        assert get("/v1/search?like_id=1").json()["results"] == []
        for path in ("collection/2", f"collection/{2**64}/file", "search?like_id=2"):
            assert "no picture with the id" in problem(get(f"/v1/{path}"), 404)

        picture = scans / "SK-A-3257.jpg"
        picture.unlink()
        for cause in ("cannot be read", "has changed"):
            for part in ("score", "preview", "file"):
                detail = problem(get(f"/v1/collection/1/{part}"), 404)
                assert cause in detail and str(scans) not in detail
            shutil.copy(scans / "list.csv", picture)
        assert get("/v1/collection/1").json() == record


def test_a_verdict_outlasts_the_index(paper_service, scans, painting, problem):
    with paper_service("--index", scans / "index", "--workers", 1) as service:
        before = service.client.post("/v1/examine", content=painting).json()
        assert [work["title"] for work in before["similar"]] == ["Mill"]
        (scans / "index").unlink()
        assert "index" in problem(service.client.get("/readyz"), 503)
        after = service.client.post("/v1/examine", content=painting).json()
        assert after == before | {"similar": None}


def test_the_files_are_kept_private_by_default(paper_service, scans, problem):
    with paper_service("--index", scans / "index", "--workers", 1) as service:
        for part in ("preview", "file"):
            detail = problem(service.client.get(f"/v1/collection/1/{part}"), 403)
            assert "BRUSHPRINT_SHARE_FILES" in detail
        assert service.client.get("/v1/collection/1/score").status_code == 200
